// How the plain screen reads a game whose moves only name the columns of its one grid.
import type { Game, JsonObject } from '../../../src/client/index.js';
import { cellText, type Grid, isBlank, widthOf } from './plain-reading.js';

const columnOf = (move: JsonObject | undefined): unknown =>
  move && Object.keys(move).length === 1 ? (move.column ?? move.col) : undefined;

/** The move under each column, if these moves or the earlier ones show whether columns count from 0 or 1. */
export function movesByColumn(
  moves: JsonObject[],
  width: number,
  played: Game['moves'] = [],
): (JsonObject | undefined)[] | undefined {
  const named = moves.map(columnOf);
  const seen = [...named, ...played.map((made) => ('move' in made ? columnOf(made.move) : undefined))];
  if (!seen.includes(0) && !seen.includes(width)) return undefined;
  const first = seen.includes(0) ? 0 : 1;
  const columns = Array.from({ length: width }, (_, place) => moves[named.indexOf(first + place)]);
  return columns.filter(Boolean).length === moves.length ? columns : undefined;
}

export interface Drops {
  /** Each player's mark, by their id. */
  marks: Map<string, string>;
  last?: { row: number; column: number };
}

function dropsFrom(first: number, grid: Grid, played: Game['moves']): Drops | undefined {
  const heights = new Array<number>(widthOf(grid)).fill(0);
  const drops: Drops = { marks: new Map() };
  for (const made of played) {
    if (!('move' in made)) return undefined;
    const column = Number(columnOf(made.move)) - first;
    const height = (heights[column] ?? Infinity) + 1;
    const row = grid.length - height;
    const cell = grid[row]?.[column] ?? null;
    const mark = cellText(cell);
    if (isBlank(cell) || (drops.marks.get(made.playerId) ?? mark) !== mark) return undefined;
    heights[column] = height;
    drops.marks.set(made.playerId, mark);
    drops.last = { row, column };
  }
  return drops;
}

/** Whose mark is which, and where the last one fell, if the grid is just what dropping one mark a move would make. */
export function dropsIn(grid: Grid, played: Game['moves']): Drops | undefined {
  if (grid.flat().filter((cell) => !isBlank(cell)).length !== played.length) return undefined;
  return dropsFrom(0, grid, played) ?? dropsFrom(1, grid, played);
}
