import { expect, it } from '@jest/globals';
import { checkGame } from '../../src/game-sdk/index.js';
import { boom, dice, nim, picks } from '../support/own-games.js';

const faultOf = (changes, options = {}) =>
  checkGame({ ...nim, ...changes }, { plays: 20, ...options })[0].fault;

it('passes sound games, in each version and with each number of seats', () => {
  const seats = new Set();
  const counting = { ...nim, rules: 2, setup: (match) => (seats.add(match.seats), nim.setup(match)) };
  expect(checkGame([nim, counting, picks], { plays: 20 })).toEqual([
    { kind: 'nim', rules: 1, played: 20, longest: expect.any(Number) },
    { kind: 'nim', rules: 2, played: 20, longest: expect.any(Number) },
    { kind: 'picks', rules: 1, played: 20, longest: 8 },
  ]);
  expect([...seats].sort()).toEqual([1, 2, 3, 4]);
});

it('plays a game that lists no moves by randomMove, and asks for one', () => {
  const randomMove = (_view, { random }) => ({ roll: random(2) === 0 });
  expect(checkGame(dice, { plays: 3, randomMove })).toEqual([
    { kind: 'dice', rules: 1, played: 3, longest: 4 },
  ]);
  expect(checkGame(dice, { randomMove: () => ({}) })[0].fault).toMatchObject({ code: 'stuck' });
  expect(() => checkGame(dice)).toThrow('needs randomMove');
});

it('reports a game that never ends, by its moves or in a loop', () => {
  expect(faultOf({ play: (state) => state }, { moves: 50 })).toMatchObject({ code: 'never-ends', play: 1 });
  const [RealDate, loop] = [
    Date,
    () => {
      for (;;);
    },
  ];
  expect(faultOf({ play: loop }, { timeoutMs: 200 }).message).toContain('endless loop');
  expect(Date).toBe(RealDate);
  expect(faultOf({ play: loop })).toMatchObject({
    code: 'too-slow',
    message: expect.stringContaining('in play'),
  });
  expect(faultOf({ view: loop })).toMatchObject({
    code: 'too-slow',
    message: expect.stringContaining('in view'),
  });
});

it('reports a state that is too large', () => {
  const play = (state) => ({ ...state, more: 'x'.repeat(2 ** 20) });
  expect(faultOf({ play })).toMatchObject({ code: 'too-large' });
});

it.each([
  ['Math.random', () => Math.random()],
  ['Date.now', () => Date.now()],
  ['Date', () => new Date().getDay()],
])('reports a use of %s, even one that changes nothing today', (name, use) => {
  const fault = faultOf({ view: () => use() < 0 });
  expect(fault).toMatchObject({ code: 'not-repeatable', message: expect.stringContaining(`uses ${name},`) });
});

it('allows a date that is given', () => {
  expect(faultOf({ view: () => new Date(0).toISOString() })).toBeUndefined();
});

it('reports state that is kept in the module, whether moves change it or only setup does', () => {
  let [moves, secret] = [0, 0];
  const counting = { play: (...given) => ({ ...nim.play(...given), moves: moves++ }) };
  const hiding = {
    setup: (match) => ((secret = match.random(1_000)), nim.setup(match)),
    chance: () => ({ secret }),
  };
  expect(faultOf(counting)).toMatchObject({ code: 'not-repeatable' });
  expect(faultOf(hiding)).toMatchObject({ code: 'not-repeatable' });
});

it('reports a throw with the moves that led to it, the same for the same seed', () => {
  const broken = { view: ({ stones }, { seat }) => (stones === 1 && seat === 1 ? boom() : null) };
  const fault = faultOf(broken, { seed: 'a' });
  expect(fault).toMatchObject({
    code: 'throws',
    message: 'The game nim (this module) failed in view. Error: Boom',
  });
  expect(fault.moves.reduce((sum, { move }) => sum + (move?.take ?? 0), 0)).toBe(4);
  expect(faultOf(broken, { seed: 'a' })).toEqual(fault);
});

it('reports a game that cannot go on after a resignation, or has no move', () => {
  const forgetful = { toMove: ({ last }, { seats }) => [(last + 1) % seats] };
  expect(faultOf(forgetful, { plays: 100, terms: { stones: 30 } }).message).toContain(
    'no seat that still plays',
  );
  expect(faultOf({ legalMoves: () => [] })).toMatchObject({ code: 'stuck' });
});
