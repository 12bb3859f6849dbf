import type { FileTable } from '../client/index.js';
import { alignedLines } from './columns.js';
import { inert } from './terminal.js';

const SHOWN = { rows: 6, columns: 12, characters: 22 };

/** A file as it was cut into cells, with the numbers that the flags take. */
export function fileTableLines({ headings, rows, lines, columns }: FileTable): string[] {
  const cut = (cell = ''): string =>
    cell.length > SHOWN.characters
      ? `${Array.from(cell)
          .slice(0, SHOWN.characters - 1)
          .join('')}…`
      : cell;
  const shown = columns.slice(0, SHOWN.columns);
  const cellsOf = (row: string[]): string[] => shown.map((_, index) => inert(cut(row[index])));
  const grid = [
    ['Column', ...shown.map((role, index) => `${index + 1}${role ? `: ${role}` : ''}`)],
    ...(headings.length > 0 ? [['Heading', ...cellsOf(headings)]] : []),
    ...rows.slice(0, SHOWN.rows).map((row, index) => [`Line ${lines[index] ?? 0}`, ...cellsOf(row)]),
  ];
  return alignedLines(grid, ' | ').map((line) => `  ${line}`);
}
