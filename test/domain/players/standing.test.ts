import { expect, it } from '@jest/globals';
import { rankBoard, summary, winRate } from '../../../src/domain/players/standing.js';

it.each([
  [13, 16, 81.2],
  [23, 80, 28.7],
  [49, 80, 61.3],
  [4, 7, 57.1],
  [2, 3, 66.7],
  [5, 5, 100],
  [0, 0, 0],
])('makes %i wins in %i games a winning rate of %d', (won, played, rate) => {
  expect(winRate({ won, played })).toBe(rate);
});

it.each([
  [{ points: 75, won: 4, played: 7 }, 'John Doe has 75 points and a winning rate of 57.1%.'],
  [{ points: 70, won: 4, played: 5 }, 'John Doe has 70 points and a winning rate of 80.0%.'],
  [{ points: 100, won: 0, played: 0 }, 'John Doe has 100 points, and never played a game.'],
])('sums up %j', (tally, sentence) => {
  expect(summary({ name: 'John Doe', ...tally })).toBe(sentence);
});

it('ranks 101, 100, 100, 99 as 1, 2, 2, 4, and puts first whoever reached a total first', () => {
  const rows = [
    { name: 'late', points: 100, reached: 9 },
    { name: 'last', points: 99, reached: 1 },
    { name: 'early', points: 100, reached: 2 },
    { name: 'top', points: 101, reached: 12 },
  ];
  expect(rankBoard(rows).map(({ rank, name }) => `${rank} ${name}`)).toEqual([
    '1 top',
    '2 early',
    '2 late',
    '4 last',
  ]);
});
