import { describe, expect, it } from '@jest/globals';
import { dropsIn, movesByColumn } from '../../web/src/game/columns.js';
import { gridsIn, moveLabel, parseObject } from '../../web/src/game/plain-reading.js';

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

  const played = (...named: number[]) =>
    named.map((column, at) => ({ playerId: 'ab'[at % 2], move: { column } }));

  it('keeps moves under their columns once the first is full', () => {
    expect(movesByColumn(columns(1, 2), 3, played(0, 0))).toEqual([undefined, ...columns(1, 2)]);
    expect(movesByColumn(columns(1, 2), 3, played(3, 3))).toEqual([...columns(1, 2), undefined]);
  });

  it('tells whose mark is which and where the last fell, only if the moves explain the grid', () => {
    const grid = ['O..', 'X.X'].map((row) => [...row]);
    const drops = { marks: new Map(Object.entries({ a: 'X', b: 'O' })), last: { row: 1, column: 2 } };
    expect([dropsIn(grid, played(0, 0, 2)), dropsIn(grid, played(1, 1, 3))]).toEqual([drops, drops]);
    for (const moves of [played(0, 0), played(0, 2, 0), played(0, 0, 1)])
      expect(dropsIn(grid, moves)).toBeUndefined();
  });

  it('finds the grids of a view', () => {
    const grid = [['x', null]];
    expect(gridsIn({ note: 'Hello', dice: [1, 2], none: [], seas: [grid, grid] })).toEqual([grid, grid]);
  });

  it.each(['column 3', '3', '[3]', 'null'])('says how to write a move, given %s', (text) => {
    expect(() => parseObject(text, 'the move')).toThrow('Write the move as a JSON object');
  });
});
