import { describe, expect, it } from '@jest/globals';
import type { Game } from '../../src/client/index.js';
import { checkFairness, type Seating } from '../../web/src/game/fairness.js';
import { type NoticeTally, withReading } from '../../web/src/game/sighting.js';

// The test vector of docs/ledger-format.md.
const seed = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString('hex');
const commitment = '630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd';

const ended = (game: object) =>
  ({
    status: 'finished',
    rules: 1,
    bid: 10,
    seed,
    commitment,
    capacity: 1,
    seats: [{ playerId: 'ada' }],
    ...game,
  }) as unknown as Game;
const sighting = (seen: object) => ({ commitment, nonces: {}, moves: [], ...seen });
const having = (...readings: Game[]) => readings.reduce(withReading, sighting({}));
const untrue = (game: Game, seen?: NoticeTally, seatings?: Seating[]) =>
  checkFairness(game, seen, seatings)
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
    expect(untrue(guessed(1), having(guessed(0), guessed(1)))).toEqual([claim]);
    expect(untrue(guessed(1), having(guessed(1), guessed(0), guessed(1)))).toEqual([claim]);
  });

  it('passes true readings in any order, and catches a guess that was taken back', () => {
    const unguessed = { ...guessed(1), moves: [] };
    expect(untrue(guessed(1), having(guessed(1), unguessed))).toEqual([]);
    expect(untrue(unguessed, having(guessed(1)))).toHaveLength(1);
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
      capacity: 2,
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

  it('passes the next seat going first, if the drawn one forfeited', () => {
    const game = zap(['rliaeha', 'uaex'], [{ playerId: 'bo', word: 'tax' }]);
    game.seats[0]!.forfeited = true;
    expect(untrue(game)).toEqual([]);
  });

  it('catches a word that the rack cannot spell', () => {
    expect(untrue(zap(['rliaeha', 'xtauaex'], [{ playerId: 'ada', word: 'zip' }]))).toEqual([letters]);
  });

  it('catches a rack that was shown earlier, and takes no lobby for a deal', () => {
    const [dealt, misdealt] = [zap(['rliaeha', 'xtauaex'], []), zap(['rliaehz', 'xtauaex'], [])];
    expect(untrue(honest, having(misdealt, honest))).toEqual([letters]);
    expect(untrue(honest, having(dealt, misdealt, honest))).toEqual([letters]);
    expect(untrue(honest, having(zap([], []), dealt, honest))).toEqual([]);
  });

  it('catches a nonce that was left out of the deal', () => {
    expect(untrue(honest, sighting({ nonces: { bo: 'a'.repeat(32) } }))).toEqual([
      'This browser’s own random number went into the deal.',
    ]);
  });

  it('excuses that only if the seat was taken with it, and then taken again', () => {
    const seen = sighting({ nonces: { bo: 'a'.repeat(32) } });
    const taken = (...nonces: string[]) => nonces.map((nonce) => ({ playerId: 'bo', nonce }));
    expect(untrue(honest, seen, taken('a'.repeat(32), ''))).toEqual([]);
    expect(untrue(honest, seen, taken('a'.repeat(32)))).toHaveLength(1);
    expect(untrue(honest, seen, taken('b'.repeat(32), ''))).toHaveLength(1);
  });
});

describe('the fairness check of a game whose rules the page does not have', () => {
  it.each([{ kind: 'connect-four' }, { kind: 'code-break', rules: 2 }])(
    'checks only the seed of %j',
    (which) => {
      const game = ended({ ...which, moves: [{ playerId: 'ada', move: { column: 3 } }] });
      const claim = 'The seed matches the commitment on record.';
      expect(checkFairness(game)).toEqual([{ ok: true, claim }]);
      expect(untrue({ ...game, commitment: 'f'.repeat(64) })).toEqual([claim]);
    },
  );
});
