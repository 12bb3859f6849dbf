// A ranked list with figures of its own: ratings, gains, scores, or a tournament's standings.
import type { BoardRow } from '../domain/players/standing.js';
import type { RatedRow } from '../domain/ratings/ladder.js';
import type { ExportedRow } from './board-export.js';
import { chunksOf, jsonLines } from './chunks.js';
import { csvLines } from './csv.js';
import { toTextCell } from './spreadsheet-cell.js';

export interface SheetRow {
  id: string;
  name: string;
  externalId?: string | null;
  group?: string | null;
  /** In the order of the columns. */
  figures: number[];
}

export interface Sheet {
  /** The first members of its JSON. */
  about: object;
  /** From each figure's field in JSON to its heading. */
  columns: Record<string, string>;
  /** How a table for people writes the figures of these fields. */
  wordings?: Record<string, (figure: number) => string>;
  rows: readonly SheetRow[];
}

export type SheetFormat = 'table' | 'csv' | 'json';

const COUNTS = { played: 'Played', won: 'Won', lost: 'Lost', tied: 'Tied' };

function sheetOf<Row extends ExportedRow>(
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
      externalId: row.externalId,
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

function* table({ columns, wordings = {}, rows }: Sheet): Generator<string> {
  const headings = Object.values(columns);
  const writers = Object.keys(columns).map((field) => wordings[field] ?? String);
  const cellOf = (figure: number, column: number): string => writers[column]?.(figure) ?? '';
  const widths = headings.map((heading, column) =>
    rows.reduce(
      (most, { figures }) => Math.max(most, cellOf(figures[column] ?? 0, column).length),
      heading.length,
    ),
  );
  // Names come last, so that no script's widths can put a column out of line.
  const line = (cells: readonly string[], name: string): string =>
    `${cells.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  ')}  ${name}\n`;
  yield line(headings, 'Name');
  for (const chunk of chunksOf(rows))
    yield chunk.map(({ figures, name }) => line(figures.map(cellOf), name)).join('');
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
  yield* jsonLines(rows, ({ id, name, externalId, figures }) => ({
    id,
    name,
    externalId,
    ...Object.fromEntries(fields.map((field, column) => [field, figures[column]])),
  }));
  yield '\n]}\n';
}

export function renderSheet(format: SheetFormat, sheet: Sheet): Iterable<string, unknown> {
  return { table, csv, json }[format](sheet);
}
