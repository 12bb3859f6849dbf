import stringWidth from 'string-width';
import { inert } from './terminal.js';

/** Rows of cells as lines in which each column is as wide on a terminal as its widest cell. */
export function alignedLines(rows: string[][], gap = '  '): string[] {
  const grid = rows.map((row) => row.map(inert));
  const widths = (grid[0] ?? []).map((_, column) =>
    grid.reduce((width, row) => Math.max(width, stringWidth(row[column] ?? '')), 0),
  );
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
  return grid.map((row) => row.map(padded).join(gap).trimEnd());
}
