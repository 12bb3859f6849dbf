import { describe, expect, it } from '@jest/globals';
import type { Game } from '../../src/client/index.js';
import { checkFairness, type Sighting } from '../../web/src/game/fairness.js';

// The test vector of docs/ledger-format.md.
const seed = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString('hex');
const commitment = '630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd';

const ended = (game: object) =>
  ({ status: 'finished', bid: 10, seed, commitment, seats: [], ...game }) as unknown as Game;
const sighting = (seen: object) => ({ commitment, nonces: {}, seats: [], moves: [], ...seen });
const untrue = (game: Game, seen?: Sighting) =>
  checkFairness(game, seen)
    .filter(({ ok }) => !ok)
    .map(({ claim }) => claim);

describe('the fairness check of a game against the computer', () => {
  const thrown = (computerHand: string) =>
    ended({ kind: 'rock-paper-scissors', secret: computerHand, moves: [{ hand: 'rock', computerHand }] });
  const guessed = (correct: number) =>
    ended({ kind: 'code-break', secret: '216', moves: [{ guess: '261', correct, misplaced: 2 }] });

  it('passes what the seed gives', () => {
    expect(untrue(thrown('scissors'), sighting({}))).toEqual([]);
    expect(untrue(guessed(1))).toEqual([]);
  });

  it('catches another hand', () => {
    expect(untrue(thrown('paper'))).toEqual(['The seed gives the computer’s scissors.']);
  });

  it('catches a false answer, also one that was put right afterwards', () => {
    const claim = 'The seed gives the code 216, and every answer to a guess.';
    expect(untrue(guessed(0))).toEqual([claim]);
    expect(untrue(guessed(1), sighting({ moves: guessed(0).moves }))).toEqual([claim]);
  });

  it('catches a seed and a commitment that were swapped together', () => {
    expect(untrue(thrown('scissors'), sighting({ commitment: 'f'.repeat(64) }))).toEqual([
      'The seed matches the commitment that this browser saw during the game.',
    ]);
  });

  it('fails a game whose seed is withheld', () => {
    expect(untrue({ ...thrown('scissors'), seed: undefined })).toEqual(['The seed was revealed.']);
  });
});

describe('the fairness check of Word Zap', () => {
  const zap = (racks: string[], moves: object[]) =>
    ended({
      kind: 'word-zap',
      moves,
      seats: ['ada', 'bo'].map((playerId, seat) => ({ playerId, nonce: '', letters: racks[seat] })),
    });
  const honest = zap(['raea', 'xtauaex'], [{ playerId: 'ada', word: 'hil' }]);
  const letters = 'The seed gives every letter that was dealt or drawn.';

  it('passes the deal that the seed gives', () => {
    expect(untrue(honest)).toEqual([]);
  });

  it('catches another deal', () => {
    expect(untrue(zap(['rliaeha', 'xtauaee'], []))).toEqual([letters]);
  });

  it('passes only one letter as the first one drawn', () => {
    const fair = Array.from('abcdefghijklmnopqrstuvwxyz').filter(
      (letter) => untrue(zap([`rliaeha${letter}`, 'xtauaex'], [{ playerId: 'ada', letter }])).length === 0,
    );
    expect(fair).toHaveLength(1);
  });

  it('catches the wrong seat going first', () => {
    expect(untrue(zap(['rliaeha', 'uaex'], [{ playerId: 'bo', word: 'tax' }]))).toEqual([
      'The seed chose who went first.',
    ]);
  });

  it('catches a nonce that was left out of the deal', () => {
    expect(untrue(honest, sighting({ nonces: { bo: 'a'.repeat(32) } }))).toEqual([
      'This browser’s own random number went into the deal.',
    ]);
  });
});
