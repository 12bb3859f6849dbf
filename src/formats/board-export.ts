import { stringify } from 'csv-stringify/sync';
import type { ExportFormat } from '../client/contract.js';
import { type BoardRow, winRate } from '../rules/standing.js';
import { tableLines } from './board-table.js';
import { playersTxtEntry } from './players-txt.js';
import { toTextCell } from './spreadsheet-cell.js';

export const EXPORT_FORMATS: Record<ExportFormat, { contentType: string; fileName: string }> = {
  'players.txt': { contentType: 'text/plain; charset=utf-8', fileName: 'players.txt' },
  table: { contentType: 'text/plain; charset=utf-8', fileName: 'leaderboard.txt' },
  csv: { contentType: 'text/csv; charset=utf-8', fileName: 'leaderboard.csv' },
  json: { contentType: 'application/json; charset=utf-8', fileName: 'leaderboard.json' },
};

export interface Board {
  league: string;
  position: number;
  rows: readonly BoardRow[];
}

const ROWS_PER_CHUNK = 500;

// Without the byte-order mark, Excel reads UTF-8 as Windows-1252. The name comes first because a spreadsheet
// that splits at semicolons honours quotes only at the start of a line, and would run the end of `x;=1+1`.
const CSV_HEADER = '\ufeffName,Played,Won,Lost,Tied,Points,Rank,Win rate\r\n';

function* chunksOf<Item>(items: Iterable<Item>): Generator<Item[]> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < ROWS_PER_CHUNK) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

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

function* csv({ rows }: Board): Generator<string> {
  yield CSV_HEADER;
  for (const chunk of chunksOf(rows)) {
    yield stringify(chunk.map(csvRecord), { record_delimiter: 'windows', quoted_match: ';' });
  }
}

function jsonPlayer(row: BoardRow): string {
  const { id, name, rank, played, won, lost, tied, points } = row;
  return JSON.stringify({ id, name, rank, played, won, lost, tied, winRate: winRate(row), points });
}

function* json({ league, position, rows }: Board): Generator<string> {
  yield `{"league":${JSON.stringify(league)},"position":${position},"players":[`;
  let separator = '\n';
  for (const chunk of chunksOf(rows)) {
    yield separator + chunk.map(jsonPlayer).join(',\n');
    separator = ',\n';
  }
  yield '\n]}\n';
}

const RENDERERS = { 'players.txt': playersTxt, table, csv, json };

/** A whole board, in lazy chunks. A snapshot must export the same bytes for ever, so these forms are fixed. */
export function renderBoard(format: ExportFormat, board: Board): Iterable<string> {
  return RENDERERS[format](board);
}
