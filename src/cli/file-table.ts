import stringWidth from 'string-width';
import type { FileTable } from '../client/index.js';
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
  const widths =
    grid[0]?.map((_, index) => Math.max(...grid.map((row) => stringWidth(row[index] ?? '')))) ?? [];
  const padded = (cell: string, index: number): string =>
    cell + ' '.repeat((widths[index] ?? 0) - stringWidth(cell));
  return grid.map((row) => `  ${row.map(padded).join(' | ').trimEnd()}`);
}
