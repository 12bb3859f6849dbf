import { describe, expect, it } from '@jest/globals';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { GivenGame, givenLeague, refusalOf, typesOf } from '../../support/given.js';

const DAY = 24 * 60 * 60;

describe('a league’s limits', () => {
  it('refuse other games, larger bids and more games in a day', () => {
    const league = givenLeague({ games: ['code-break'], maxBid: 10, gamesPerDay: 2 });
    expect(refusalOf(() => league.rockPaperScissors())).toBe('game-not-offered');
    expect(refusalOf(() => league.codeBreak({ bid: 11 }))).toBe('limit-exceeded');
    league.codeBreak().resign();
    league.wait(10);
    league.codeBreak().resign();
    league.wait(DAY - 11);
    expect(refusalOf(() => league.codeBreak())).toBe('limit-exceeded');
    league.wait(1);
    league.codeBreak();
    expect(refusalOf(() => league.codeBreak())).toBe('limit-exceeded');
  });

  it('let a player top up once a day, by their own key', () => {
    const league = givenLeague({ topUp: 20 });
    const ada = league.key('k', 'player', 'Ada');
    const topUp = (playerId = 'Ada') => refusalOf(() => league.when({ type: 'TopUp', playerId }, ada));
    expect(topUp()).toBe('no-top-up');
    league.correct('Ada', -95);
    expect([topUp('Bob'), topUp(), ...league.points('Ada')]).toEqual(['forbidden', 'accepted', 20]);
    league.correct('Ada', -20);
    league.wait(DAY - 1);
    expect(topUp()).toBe('no-top-up');
    league.wait(1);
    expect(topUp()).toBe('accepted');
  });

  it.each([
    { games: ['chess'] },
    { outsideGames: [{ kind: 'points', title: 'P' }] },
    { outsideGames: [{ kind: 'word-zap', title: 'Z' }] },
    { timeZone: 'Mars/Olympus' },
    { homeBoard: 'rock-paper-scissors' },
  ])('cannot be %j', (settings) => {
    expect(refusalOf(() => givenLeague(settings))).toBe('invalid-request');
  });
});

describe('a reserved seat', () => {
  it('is for the invited alone', () => {
    const game = givenLeague().bid({ kind: DUEL, bid: 0, invited: ['Bob'] }, 'fair');
    expect([refusalOf(() => game.join('Cyd')), refusalOf(() => game.join('Bob'))]).toEqual([
      'not-invited',
      'accepted',
    ]);
  });
});

describe('the queue', () => {
  function queue(league, playerId, throws = 9) {
    const opening = league.newGame();
    const events = league.when({
      type: 'JoinQueue',
      playerId,
      ...opening,
      wish: { kind: DUEL, rules: 1, bid: 0, capacity: 2, terms: { throws } },
    });
    return { types: typesOf(events), game: new GivenGame(league, opening.gameId) };
  }

  it('seats those who want the same game, once each, and nobody else', () => {
    const league = givenLeague();
    const { game } = queue(league, 'Ada');
    expect(queue(league, 'Ada').types).toEqual([]);
    expect(queue(league, 'Cyd', 3).types).toEqual(['GameOpened', 'BidPlaced']);
    expect(refusalOf(() => game.join('Bob'))).toBe('not-invited');
    expect(queue(league, 'Bob').types).toEqual(['BidPlaced', 'TurnGiven']);
    expect(game.toMove).toEqual(['Ada', 'Bob']);
  });

  it('waits two minutes at most', () => {
    const league = givenLeague();
    const { game } = queue(league, 'Ada');
    league.wait(120);
    game.expire();
    expect([game.now.status, queue(league, 'Bob').types]).toEqual(['cancelled', ['GameOpened', 'BidPlaced']]);
  });
});

describe('a duel', () => {
  it('shows a hand, and moves on, only once both have thrown', () => {
    const game = givenLeague().open(DUEL, { terms: { throws: 2 } });
    expect(JSON.stringify(game.by('Bob', { hand: 'paper' }))).not.toContain('paper');
    expect([game.view('Ada'), game.view('Bob'), game.now.turn, game.toMove]).toEqual([
      { throws: [] },
      { throws: [] },
      1,
      ['Ada'],
    ]);
    game.by('Ada', { hand: 'rock' });
    expect([game.view(), game.now.turn]).toEqual([{ throws: [['rock', 'paper']] }, 2]);
    game.by('Ada', { hand: 'rock' });
    game.by('Bob', { hand: 'rock' });
    expect(game.results).toEqual(['loss', 'win']);
  });

  it('takes 1 to 200 throws, and no debug', () => {
    for (const offer of [{ terms: { throws: 0 } }, { terms: { throws: 201 } }, { debug: true }])
      expect(refusalOf(() => givenLeague().open(DUEL, offer))).toBe('invalid-request');
  });
});
