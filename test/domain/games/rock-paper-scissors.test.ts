import { expect, it } from '@jest/globals';
import { givenLeague, refusalOf, typesOf } from '../../support/given.js';

it.each([
  ['rock', 'scissors', 'win', 130],
  ['scissors', 'paper', 'win', 130],
  ['paper', 'rock', 'win', 130],
  ['scissors', 'rock', 'loss', 70],
  ['paper', 'scissors', 'loss', 70],
  ['rock', 'paper', 'loss', 70],
  ['rock', 'rock', 'tie', 100],
  ['paper', 'paper', 'tie', 100],
  ['scissors', 'scissors', 'tie', 100],
])('makes %s against %s a %s, which leaves %i points after a bid of 30', (hand, computer, result, points) => {
  const game = givenLeague().rockPaperScissors({ computer, bid: 30 });
  game.throw(hand);
  expect(game.results).toEqual([result]);
  expect(game.league.player('Ada')).toMatchObject({ points, available: points, played: 1 });
});

it('records both hands, then the result with the seed, then the points', () => {
  const game = givenLeague().rockPaperScissors({ computer: 'rock', bid: 30 });
  const [gameId, playerId] = [game.id, 'Ada'];
  expect(game.throw('paper')).toEqual([
    { type: 'HandThrown', data: { gameId, playerId, hand: 'paper', computerHand: 'rock' } },
    {
      type: 'GamePlayed',
      data: { gameId, kind: 'rock-paper-scissors', seed: 'seed', results: [{ playerId, result: 'win' }] },
    },
    { type: 'PointsChanged', data: { gameId, playerId, delta: 30, points: 130, reason: 'game' } },
  ]);
});

it('records no change of points for a tie', () => {
  const game = givenLeague().rockPaperScissors({ computer: 'rock' });
  expect(typesOf(game.throw('rock'))).toEqual(['HandThrown', 'GamePlayed']);
});

it('counts wins, losses and ties', () => {
  const league = givenLeague();
  for (const hand of ['paper', 'paper', 'paper', 'scissors', 'scissors', 'rock']) {
    league.rockPaperScissors({ computer: 'rock' }).throw(hand);
  }
  expect(league.player('Ada')).toMatchObject({ played: 6, won: 3, lost: 2, tied: 1, points: 110 });
});

it('has one throw only', () => {
  const game = givenLeague().rockPaperScissors();
  game.throw('rock');
  expect(refusalOf(() => game.throw('paper'))).toBe('game-over');
});

it('takes no move of another game, and no second player', () => {
  const game = givenLeague().rockPaperScissors();
  expect(refusalOf(() => game.guess('123'))).toBe('wrong-game');
  expect(refusalOf(() => game.pass())).toBe('wrong-game');
  expect(refusalOf(() => game.join('Bob'))).toBe('wrong-game');
});
