import { describe, expect, it } from '@jest/globals';
import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { commitmentOf, draw, drawsOf } from '../../src/proofs/node/draws.js';
import { drawRack } from '../../src/domain/games/built-in/word-zap.js';
import * as outside from '../support/outside-checker.js';

const SEED = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString('hex');

const secretOf = (kind, seed) =>
  BUILT_IN_GAMES.latest(kind).secret(drawsOf({ capacity: 1, seats: [] }, seed));
const dealOf = (seed, nonces) =>
  drawsOf({ capacity: nonces.length, seats: nonces.map((nonce) => ({ nonce })) }, seed);
const seeds = (count) => Array.from({ length: count }, (_, number) => outside.sha256(`seed ${number}`));

describe("the format's test vector", () => {
  it('holds for the product', () => {
    const deal = dealOf(SEED, ['', '']);
    expect(commitmentOf(SEED)).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
    expect([secretOf('rock-paper-scissors', SEED), secretOf('code-break', SEED)]).toEqual([
      'scissors',
      '216',
    ]);
    expect([drawRack(deal, 0), drawRack(deal, 1), deal('first', 2)]).toEqual(['rliaeha', 'xtauaex', 0]);
  });

  it('holds for the outside checker', () => {
    expect([outside.handOf(SEED), outside.codeOf(SEED)]).toEqual(['scissors', '216']);
    expect(outside.dealOf(SEED, ['', ''])).toMatchObject({ racks: ['rliaeha', 'xtauaex'], firstSeat: 0 });
  });
});

it('draws again when the number falls in the uneven top of the range', () => {
  const [key, halfAreUneven] = [Buffer.from(SEED, 'hex'), 2 ** 31 + 1];
  for (const label of seeds(50)) {
    expect(draw(key, label, halfAreUneven)).toBe(outside.draw(key, label, halfAreUneven));
  }
});

it("lets any seat's nonce change the whole deal", () => {
  const nonces = ['', 'ab'.repeat(16)];
  expect(drawRack(dealOf(SEED, nonces), 0)).toBe(outside.dealOf(SEED, nonces).racks[0]);
  expect(drawRack(dealOf(SEED, nonces), 0)).not.toBe('rliaeha');
});

describe('over many seeds', () => {
  /** χ² of the outcomes against their weights. Each bound below is exceeded by chance once in a thousand. */
  function chiSquared(outcomes: string[], weights: Record<string, number>) {
    const counts = new Map<string, number>();
    for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    expect([...counts.keys()].sort()).toEqual(Object.keys(weights).sort());
    const perWeight = outcomes.length / Object.values(weights).reduce((sum, weight) => sum + weight);
    return [...counts].reduce((sum, [outcome, count]) => {
      const expected = weights[outcome] * perWeight;
      return sum + (count - expected) ** 2 / expected;
    }, 0);
  }

  it('hands are uniform', () => {
    const hands = seeds(6_000).map((seed) => secretOf('rock-paper-scissors', seed));
    expect(chiSquared(hands, { rock: 1, paper: 1, scissors: 1 })).toBeLessThan(13.82);
  });

  it('all 720 codes are uniform', () => {
    const numbers = Array.from({ length: 1000 }, (_, number) => String(number).padStart(3, '0'));
    const every = numbers.filter((code) => new Set(code).size === 3).map((code) => [code, 1]);
    const codes = seeds(14_400).map((seed) => secretOf('code-break', seed));
    expect(chiSquared(codes, Object.fromEntries(every))).toBeLessThan(841.9);
  });

  it('letters fit the frequencies of the 98, and would not pass for equally likely', () => {
    const counts = [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1];
    const weights = (weightOf) =>
      Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz'].map((l, at) => [l, weightOf(at)]));
    const letters = seeds(3_000).flatMap((seed) => [...drawRack(dealOf(seed, ['', '']), 1)]);
    expect(
      chiSquared(
        letters,
        weights((at) => counts[at]),
      ),
    ).toBeLessThan(52.62);
    expect(
      chiSquared(
        letters,
        weights(() => 1),
      ),
    ).toBeGreaterThan(52.62);
  });
});
