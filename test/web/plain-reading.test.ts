import { describe, expect, it } from '@jest/globals';
import { gridsIn, moveLabel, movesByColumn, parseMove } from '../../web/src/game/plain-reading.js';

describe('the plain screen', () => {
  it.each([
    [{ column: 3 }, 'Column 3'],
    [{ row: 0, column: 2 }, 'Row 0, column 2'],
    [{ pass: true }, 'Pass'],
    [{ rollAgain: false }, 'Roll again: no'],
    [{ play_card: 'QH' }, 'Play card: QH'],
    [{ keep: [1, 5] }, 'Keep: 1, 5'],
    [{ keep: [] }, 'Keep: none'],
    [{ to: { x: 1, y: 2 } }, 'To: x 1, y 2'],
    [{}, 'Move'],
  ])('labels %j as "%s"', (move, label) => {
    expect(moveLabel(move)).toBe(label);
  });

  const columns = (...numbers: number[]) => numbers.map((column) => ({ column }));

  it('puts moves under their columns, from 0 or from 1, and leaves a gap for a full one', () => {
    expect(movesByColumn(columns(2, 0), 3)).toEqual([{ column: 0 }, undefined, { column: 2 }]);
    expect(movesByColumn(columns(2, 3), 3)).toEqual([undefined, { column: 2 }, { column: 3 }]);
  });

  it.each([
    [columns(1, 2)],
    [columns(0, 3)],
    [[...columns(0, 1), { pass: true }]],
    [[{ take: 0 }, { take: 1 }, { take: 2 }]],
  ])('does not guess the columns of %j', (moves) => expect(movesByColumn(moves, 3)).toBeUndefined());

  it('finds the grids of a view', () => {
    const grid = [['x', null]];
    expect(gridsIn({ note: 'Hello', dice: [1, 2], none: [], seas: [grid, grid] })).toEqual([grid, grid]);
  });

  it.each(['column 3', '3', '[3]', 'null'])('says how to write a move, given %s', (text) => {
    expect(() => parseMove(text)).toThrow('Write the move as a JSON object');
  });
});
