import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { GivenHistory, idOf } from '../support/given-history.js';
import { givenLeague } from '../support/given.js';
import { dice, nim, picks } from '../support/own-games.js';

const MOVES = {
  nim: [
    ['Ada', { take: 2 }],
    ['Bob', { take: 1 }],
    ['Ada', { take: 2 }],
  ],
  dice: ['Ada', 'Ada', 'Bob', 'Bob'].map((playerId) => [playerId, { roll: true }]),
  picks: ['Ada', 'Bob', 'Ada', 'Bob'].map((playerId) => [playerId, { pick: playerId === 'Ada' ? 3 : 1 }]),
};

function played(kind: string, { bid = 0, moves = Infinity } = {}) {
  const game = givenLeague().load(nim, dice, picks).open(kind, { bid });
  for (const [playerId, move] of MOVES[kind].slice(0, moves)) game.by(playerId, move);
  const history = new GivenHistory(game.league);
  expect(history.problems()).toEqual([]);
  return history;
}

const [ada, bob] = [idOf('Ada'), idOf('Bob')];
const results = (...each) => each.map((result, seat) => ({ playerId: [ada, bob][seat], result }));

describe("in a game of one's own, with the chain hashed anew, a replay catches", () => {
  it.each([
    ['an illegal move', 'nim', 'MoveMade', 0, { move: { take: 3 } }, 'against-the-rules'],
    ['a last move that does not end it', 'nim', 'MoveMade', 2, { move: { take: 1 } }, 'wrong-event'],
    ['another roll', 'dice', 'MoveMade', 1, { outcome: { die: 6 } }, 'wrong-draw'],
    ['an outcome where the game has none', 'nim', 'MoveMade', 0, { outcome: {} }, 'wrong-draw'],
    ['a turn given to both', 'dice', 'MoveMade', 1, { toMove: [ada, bob] }, 'wrong-event'],
    ['a first turn given to both', 'nim', 'TurnGiven', 0, { toMove: [ada, bob] }, 'wrong-event'],
    ['a turn given to a stranger', 'nim', 'TurnGiven', 0, { toMove: [ada, idOf('Cyd')] }, 'wrong-event'],
    ['a sealed move that is none', 'picks', 'MoveMade', 0, { sealed: 5_000 }, 'against-the-rules'],
    ['a sealed move in the open', 'picks', 'MoveMade', 0, { move: { pick: 3 } }, 'wrong-event'],
    ['another result', 'nim', 'GamePlayed', 0, { results: results('loss', 'win') }, 'wrong-event'],
    ['another seed', 'dice', 'GamePlayed', 0, { seed: 'ab'.repeat(32) }, 'wrong-seed'],
    ['terms that the game refuses', 'nim', 'GameOpened', 0, { terms: { stones: 0 } }, 'against-the-rules'],
  ])('%s', (_, kind, type, index, change, code) => {
    const history = played(kind);
    const forged = history.all(type)[index];
    Object.assign(forged.data, change);
    expect(history.problems()).toContainEqual([forged.position, code]);
  });

  it('a forged move once its game has ended, and counts the game as open until then', () => {
    const history = played('nim', { moves: 1 });
    history.all('MoveMade')[0].data.move = { take: 3 };
    expect(history.report()).toMatchObject({ ok: true, openGames: 1 });
  });
});

describe('a replay without the module', () => {
  it('names what it could not check', () => {
    const history = played('nim', { bid: 10 });
    expect(history.report()).not.toHaveProperty('unchecked');
    expect(history.report(BUILT_IN_GAMES)).toMatchObject({
      ok: true,
      unchecked: [{ kind: 'nim', rules: 1, games: 1 }],
    });
  });

  it.each([
    ['GamePlayed', { seed: 'ab'.repeat(32) }, 'wrong-seed'],
    ['GamePlayed', { results: results('loss', 'loss') }, 'wrong-event'],
    ['BidPlaced', { bid: 101 }, 'against-the-rules'],
    ['MoveMade', { playerId: bob }, 'against-the-rules'],
    ['PointsChanged', { delta: 20, points: 120 }, 'wrong-event'],
  ])('still catches a forged %s (%#)', (type, change, code) => {
    const history = played('nim', { bid: 10 });
    Object.assign(history.all(type)[0].data, change);
    expect(history.problems(BUILT_IN_GAMES)[0][1]).toBe(code);
  });
});

it.each(['rules-missing', 'rules-failed'])('refuses %s as the reason to cancel a built-in game', (reason) => {
  const game = givenLeague().open('code-break', { players: ['Ada'] });
  game.league.wait(86_400);
  game.expire();
  const history = new GivenHistory(game.league);
  expect(history.problems()).toEqual([]);

  const [forfeit, end] = history.events.splice(-3);
  const data = { gameId: end.data.gameId, seed: end.data.seed, reason };
  history.events.push({ ...forfeit, commandEnd: forfeit.position, type: 'GameCancelled', version: 2, data });
  expect(history.problems()).toEqual([[forfeit.position, 'wrong-event']]);
});
