// A ranked list with figures of its own: ratings, gains, or a tournament's standings.
import type { RatedRow } from '../rules/ratings/ladder.js';
import type { BoardRow } from '../rules/standing.js';
import { chunksOf, jsonLines } from './chunks.js';
import { csvLines } from './csv.js';
import { toTextCell } from './spreadsheet-cell.js';

export interface SheetRow {
  id: string;
  name: string;
  group?: string | null;
  /** In the order of the columns. */
  figures: number[];
}

export interface Sheet {
  /** The first members of its JSON. */
  about: object;
  /** From each figure's field in JSON to its heading. */
  columns: Record<string, string>;
  rows: readonly SheetRow[];
}

export type SheetFormat = 'table' | 'csv' | 'json';

const COUNTS = { played: 'Played', won: 'Won', lost: 'Lost', tied: 'Tied' };

function sheetOf<Row extends BoardRow>(
  about: object,
  own: Sheet['columns'],
  rows: readonly Row[],
  figuresOf: (row: Row) => number[],
): Sheet {
  return {
    about,
    columns: { rank: 'Rank', ...own, ...COUNTS },
    rows: rows.map((row) => ({
      id: row.id,
      name: row.name,
      group: row.group,
      figures: [row.rank, ...figuresOf(row), row.played, row.won, row.lost, row.tied],
    })),
  };
}

export function pointsSheet(about: object, rows: readonly BoardRow[]): Sheet {
  return sheetOf(about, { points: 'Points' }, rows, ({ points }) => [points]);
}

export function gainSheet(about: object, rows: readonly (BoardRow & { total?: number })[]): Sheet {
  return sheetOf(about, { gain: 'Gain', points: 'Points' }, rows, ({ points, total = 0 }) => [points, total]);
}

/** Engines may differ in a number's last digits, so an export keeps four decimals. */
export function ratingSheet(about: object, rows: readonly (BoardRow & Partial<RatedRow>)[]): Sheet {
  return sheetOf(
    about,
    { rating: 'Rating', mu: 'Mu', sigma: 'Sigma' },
    rows,
    ({ points, mu = 0, sigma = 0 }) => [points, Number(mu.toFixed(4)), Number(sigma.toFixed(4))],
  );
}

function* table({ columns, rows }: Sheet): Generator<string> {
  const headings = Object.values(columns);
  const widths = headings.map((heading, column) =>
    rows.reduce((most, { figures }) => Math.max(most, String(figures[column]).length), heading.length),
  );
  // Names come last, so that no script's widths can put a column out of line.
  const line = (cells: readonly (string | number)[], name: string): string =>
    `${cells.map((cell, column) => String(cell).padStart(widths[column] ?? 0)).join('  ')}  ${name}\n`;
  yield line(headings, 'Name');
  for (const chunk of chunksOf(rows)) yield chunk.map(({ figures, name }) => line(figures, name)).join('');
}

function csv({ columns, rows }: Sheet): Generator<string> {
  return csvLines(['Name', ...Object.values(columns)], rows, ({ name, figures }) => [
    toTextCell(name),
    ...figures,
  ]);
}

function* json({ about, columns, rows }: Sheet): Generator<string> {
  const fields = Object.keys(columns);
  yield `${JSON.stringify(about).slice(0, -1)},"players":[`;
  yield* jsonLines(rows, ({ id, name, figures }) => ({
    id,
    name,
    ...Object.fromEntries(fields.map((field, column) => [field, figures[column]])),
  }));
  yield '\n]}\n';
}

export function renderSheet(format: SheetFormat, sheet: Sheet): Iterable<string, unknown> {
  return { table, csv, json }[format](sheet);
}
