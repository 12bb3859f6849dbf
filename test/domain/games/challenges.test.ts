import { describe, expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { GivenHistory } from '../../support/given-history.js';
import { GivenGame, givenLeague, refusalOf, typesOf } from '../../support/given.js';

const decline = ({ league, id }, playerId, actor?) =>
  league.when({ type: 'DeclineGame', gameId: id, playerId }, actor);

function rematch({ league, id }, playerId, more = {}) {
  const [first] = league.when({ type: 'Rematch', endedId: id, playerId, ...league.newGame(), ...more });
  return first && new GivenGame(league, first.data.gameId);
}

function lostByAda(bid, kind = DUEL, offer = {}) {
  const game = givenLeague().open(kind, { bid, ...offer });
  game.resign('Ada');
  return game;
}

describe('a challenge', () => {
  it('is declined only by the invited, which frees the bid, and verifies', () => {
    const league = givenLeague();
    const game = league.bid({ kind: DUEL, invited: ['Bob'] }, 'fair');
    const cyd = league.key('k', 'player', 'Cyd');
    expect(refusalOf(() => decline(game, 'Bob', cyd))).toBe('forbidden');
    expect(refusalOf(() => decline(game, 'Cyd', cyd))).toBe('not-invited');
    expect(refusalOf(() => decline(game, 'Ada'))).toBe('already-seated');
    expect(typesOf(decline(game, 'Bob'))).toEqual(['SeatDeclined', 'GameCancelled']);
    expect(game.now).toMatchObject({ status: 'cancelled', lastCause: 'declined', declined: ['Bob'] });
    expect(league.player('Ada').available).toBe(100);
    expect(new GivenHistory(league).problems()).toEqual([]);
  });

  it('waits on while enough are left to fill it', () => {
    const game = givenLeague().bid({ kind: DUEL, invited: ['Bob', 'Cyd'] }, 'fair');
    expect(typesOf(decline(game, 'Bob'))).toEqual(['SeatDeclined']);
    expect(refusalOf(() => decline(game, 'Bob'))).toBe('not-invited');
    expect(refusalOf(() => game.join('Bob'))).toBe('not-invited');
    game.join('Cyd');
    expect(game.now.status).toBe('playing');
    expect(new GivenHistory(game.league).problems()).toEqual([]);
  });

  it('is refused if the invited cannot pay, but verifies in a history that has one', () => {
    const league = givenLeague();
    league.correct('Bob', -95);
    const challenge = () => league.bid({ kind: DUEL, invited: ['Bob'] }, 'fair');
    expect(refusalOf(challenge)).toBe('not-enough-points');
    league.isReplay = true;
    challenge();
    expect(new GivenHistory(league).problems()).toEqual([]);
  });
});

describe('a rematch', () => {
  it.each([
    ['Ada', 'Bob', 60, 40],
    ['Bob', 'Ada', 60, 40],
    ['Bob', 'Ada', 100, 0],
    ['Ada', 'Bob', 10, 10],
  ])('seats %s and then %s at one table, after a bid of %i for %i', (first, second, bid, next) => {
    const game = lostByAda(bid, 'word-zap');
    const table = rematch(game, first);
    expect(rematch(game, first)).toBeUndefined();
    expect(rematch(game, second).id).toBe(table.id);
    expect(rematch(game, second)).toBeUndefined();
    expect(table.now).toMatchObject({ status: 'playing', bid: next, terms: game.now.terms });
    expect(new GivenHistory(game.league).problems()).toEqual([]);
  });

  it('stakes no more than was asked', () => {
    const game = lostByAda(30);
    expect(rematch(game, 'Ada', { bid: 20 }).now.bid).toBe(20);
    expect(refusalOf(() => rematch(game, 'Bob', { bid: 19 }))).toBe('limit-exceeded');
  });

  it('takes no seat in a challenge to something else', () => {
    const game = lostByAda(10);
    game.league.bid({ kind: DUEL, invited: ['Bob'], bid: 11 }, 'fair');
    game.league.bid({ kind: DUEL, invited: ['Bob'], terms: { throws: 1 } }, 'fair');
    expect(rematch(game, 'Bob').now.status).toBe('waiting');
  });

  it('of a challenge that was left is for the same players', () => {
    const game = givenLeague().bid({ kind: DUEL, invited: ['Bob'] }, 'fair');
    expect(refusalOf(() => rematch(game, 'Ada'))).toBe('wrong-game');
    game.resign('Ada');
    expect(refusalOf(() => rematch(game, 'Cyd'))).toBe('not-seated');
    expect(rematch(game, 'Ada').now.invited).toEqual(['Bob']);
  });
});
