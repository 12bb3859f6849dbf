import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Ladder } from '../../../src/domain/ratings/ladder.js';
import { SavedLadders } from '../../../src/domain/ratings/saved-ladders.js';

const PLAYERS = ['a', 'b', 'c', 'd', 'e'];
const END = 60;

/** The game at each position has that position as its id. */
function fold(ladder: Ladder, after: number, upTo: number, each: (position: number) => void = () => {}) {
  for (let position = after + 1; position <= upTo; position++) {
    const isTie = position % 7 === 0;
    const sides = [
      { playerIds: [PLAYERS[position % 5]], place: 1, result: isTie ? 'tie' : 'win' },
      {
        playerIds: [PLAYERS[(position + 1 + (position % 3)) % 5]],
        place: isTie ? 1 : 2,
        result: isTie ? 'tie' : 'loss',
      },
    ];
    ladder.apply({ gameId: String(position), sides }, position);
    each(position);
  }
  return ladder;
}

describe('saved ladders', () => {
  it('give the board that a fold from the start gives, whatever was read before, and keep to their limit', () => {
    const position = fc.integer({ min: 1, max: END });
    const voidsAt = fc.uniqueArray(fc.tuple(position, position), {
      selector: ([since]) => since,
      maxLength: 5,
    });
    fc.assert(
      fc.property(voidsAt, fc.array(position, { minLength: 5 }), (pairs, reads) => {
        const voids = pairs.map(([since, later]) => ({
          gameId: String(since),
          since,
          position: since + later,
        }));
        const saved = new SavedLadders(100);
        for (const upTo of reads) {
          const known = voids.filter(({ position }) => position <= upTo);
          saved.addVoids(known, upTo);
          const copy = saved.startFor(upTo);
          const ladder = new Ladder(saved.voidedBy(upTo), copy?.rungs);
          fold(ladder, copy?.position ?? 0, upTo, (at) => at % 4 === 0 && saved.save(ladder, at, upTo));
          saved.saveRead(ladder, upTo, 0);

          expect(ladder.rows).toEqual(
            fold(new Ladder(new Set(known.map(({ gameId }) => gameId))), 0, upTo).rows,
          );
          expect(saved.size).toBeLessThanOrEqual(100 + 15 + 2 * voids.length);
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
