import { REASONS } from '../domain/players/standing.js';
import { jsonLines } from './chunks.js';
import { csvLines } from './csv.js';
import type { Period, PlayerChange } from './shapes.js';
import { inLaterColumn, toTextCell } from './spreadsheet-cell.js';

const HEADINGS = [
  ...['Name', 'Former name', 'Rank before', 'Rank after', 'Points before', 'Points after'],
  ...REASONS.map((reason) => `By ${reason}`),
  'Id',
];

export function changesCsv(changes: Iterable<PlayerChange>): Generator<string> {
  return csvLines(HEADINGS, changes, ({ id, name, formerName = '', before, after, byReason }) => [
    toTextCell(name),
    inLaterColumn(toTextCell(formerName)),
    ...[before?.rank, after?.rank, before?.points, after?.points],
    ...REASONS.map((reason) => byReason[reason] ?? 0),
    id,
  ]);
}

export function* changesJson({ from, to }: Period, changes: Iterable<PlayerChange>): Generator<string> {
  yield `{"from":${JSON.stringify(from)},"to":${JSON.stringify(to)},"items":[`;
  yield* jsonLines(changes, (change) => change);
  yield '\n],"next":null}\n';
}
