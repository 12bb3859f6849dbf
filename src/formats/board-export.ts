import { type BoardRow, winRate } from '../domain/players/standing.js';
import { tableLines } from './board-table.js';
import { chunksOf, jsonLines } from './chunks.js';
import { csvLines } from './csv.js';
import { playersTxtEntry } from './players-txt.js';
import type { ExportFormat } from './shapes.js';
import { toTextCell } from './spreadsheet-cell.js';

export const EXPORT_FORMATS: Record<ExportFormat, { contentType: string; fileName: string }> = {
  'players.txt': { contentType: 'text/plain; charset=utf-8', fileName: 'players.txt' },
  table: { contentType: 'text/plain; charset=utf-8', fileName: 'leaderboard.txt' },
  csv: { contentType: 'text/csv; charset=utf-8', fileName: 'leaderboard.csv' },
  json: { contentType: 'application/json; charset=utf-8', fileName: 'leaderboard.json' },
};

export type ExportedRow = BoardRow & { externalId?: string | null };

export interface Board {
  league: string;
  position: number;
  rows: readonly ExportedRow[];
}

// The name comes first because a spreadsheet that splits at semicolons honours quotes only at the start of a line,
// and would run the end of `x;=1+1`.
const CSV_HEADINGS = ['Name', 'Played', 'Won', 'Lost', 'Tied', 'Points', 'Rank', 'Win rate'];

function* playersTxt({ rows }: Board): Generator<string> {
  for (const chunk of chunksOf(rows)) yield chunk.map(playersTxtEntry).join('');
}

function* table({ rows }: Board): Generator<string> {
  for (const lines of chunksOf(tableLines(rows))) yield lines.join('');
}

function csvRecord(row: BoardRow): (string | number)[] {
  const { name, played, won, lost, tied, points, rank } = row;
  return [toTextCell(name), played, won, lost, tied, points, rank, winRate(row).toFixed(1)];
}

function csv({ rows }: Board): Generator<string> {
  return csvLines(CSV_HEADINGS, rows, csvRecord);
}

function jsonPlayer(row: ExportedRow): object {
  const { id, name, externalId, rank, played, won, lost, tied, points } = row;
  return { id, name, externalId, rank, played, won, lost, tied, winRate: winRate(row), points };
}

function* json({ league, position, rows }: Board): Generator<string> {
  yield `{"league":${JSON.stringify(league)},"position":${position},"players":[`;
  yield* jsonLines(rows, jsonPlayer);
  yield '\n]}\n';
}

const RENDERERS = { 'players.txt': playersTxt, table, csv, json };

/** A whole board, in lazy chunks. A snapshot must export the same bytes for ever, so these forms are fixed. */
export function renderBoard(format: ExportFormat, board: Board): Iterable<string, unknown> {
  return RENDERERS[format](board);
}
