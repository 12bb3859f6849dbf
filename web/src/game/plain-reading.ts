// How the plain screen reads the JSON of a game that it knows nothing about.
import { isObject, type JsonObject } from '../../../src/domain/fields.js';
import { capitalised, inWords } from '../ui/words.js';

export type Cell = string | number | boolean | null;
export type Grid = Cell[][];

export const isCell = (value: unknown): value is Cell => value === null || typeof value !== 'object';
export const isRow = (value: unknown): value is Cell[] => Array.isArray(value) && value.every(isCell);

export function isGrid(value: unknown): value is Grid {
  return Array.isArray(value) && value.every(isRow) && value.some((row) => row.length > 0);
}

export const widthOf = (grid: Grid): number => Math.max(...grid.map((row) => row.length));

export function gridsIn(view: unknown): Grid[] {
  if (isGrid(view)) return [view];
  return isCell(view) ? [] : Object.values(view as object).flatMap(gridsIn);
}

export function cellText(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  return String(cell ?? '');
}

export const isBlank = (cell: Cell): boolean => /^[\s.·]*$/.test(cellText(cell));

function wordsFor(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsFor).join(', ') || 'none';
  if (!isObject(value)) return cellText(value as Cell) || 'none';
  const fields = Object.entries(value).map(([field, part]) => {
    if (part === true) return inWords(field);
    return `${inWords(field)}${typeof part === 'number' ? '' : ':'} ${wordsFor(part)}`;
  });
  return fields.join(', ');
}

/** `{column: 3}` reads "Column 3", and `{pass: true}` reads "Pass". */
export function moveLabel(move: JsonObject): string {
  return capitalised(wordsFor(move)) || 'Move';
}

export function parseObject(text: string, what: string): JsonObject {
  try {
    const parsed: unknown = JSON.parse(text);
    if (isObject(parsed)) return parsed;
  } catch {
    // The parser's own message would not help a player.
  }
  throw new Error(`Write ${what} as a JSON object, with its names in double quotes: {"guess": 7}.`);
}
