import { expect, it } from '@jest/globals';
import { givenLeague, refusalOf } from '../../support/given.js';

const WRONG = ['456', '712', '172', '128'];

it.each([
  ['123', '456', 0, 0],
  ['123', '712', 0, 2],
  ['123', '172', 1, 1],
  ['123', '128', 2, 0],
  ['123', '231', 0, 3],
  ['123', '132', 1, 2],
  ['123', '123', 3, 0],
  ['012', '021', 1, 2],
  ['907', '079', 0, 3],
])('for the code %s, answers %s with %i correct and %i misplaced', (secret, guess, correct, misplaced) => {
  const [answer] = givenLeague().codeBreak({ secret }).guess(guess);
  expect(answer).toMatchObject({ type: 'GuessSubmitted', data: { guess, correct, misplaced } });
});

it.each([1, 2, 3, 4])('is won when the code is found on guess %i', (number) => {
  const game = givenLeague().codeBreak({ secret: '123', bid: 50 });
  game.after(...WRONG.slice(0, number - 1)).guess('123');
  expect([game.results, game.league.points('Ada')]).toEqual([['win'], [150]]);
});

it('ties when the code is found on the fifth guess', () => {
  const game = givenLeague().codeBreak({ secret: '123', bid: 50 });
  game.after(...WRONG).guess('123');
  expect([game.results, game.league.points('Ada')]).toEqual([['tie'], [100]]);
});

it('is lost after a fifth wrong guess, and takes no sixth', () => {
  const game = givenLeague().codeBreak({ secret: '123', bid: 50 });
  game.after(...WRONG).guess('321');
  expect([game.results, game.league.points('Ada')]).toEqual([['loss'], [50]]);
  expect(refusalOf(() => game.guess('123'))).toBe('game-over');
});

it.each(['', '12', '1234', '112', '121', '122', 'abc', '1 2', ' 123', '123\n', '-12', '١٢٣', '１２３'])(
  'refuses the guess %j, which costs no trial',
  (guess) => {
    const game = givenLeague().codeBreak({ secret: '123' }).after('456', '712', '172');
    expect(refusalOf(() => game.guess(guess))).toBe('invalid-guess');
    game.guess('123');
    expect(game.results).toEqual(['win']);
  },
);

it('refuses a guess that was meant for another turn', () => {
  const game = givenLeague().codeBreak().after('456');
  expect(refusalOf(() => game.guess('789', { turn: 1 }))).toBe('stale-turn');
  expect(refusalOf(() => game.guess('789', { turn: 3 }))).toBe('stale-turn');
  expect(refusalOf(() => game.guess('789', { turn: 2 }))).toBe('accepted');
});
