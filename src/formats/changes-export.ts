import type { Reason } from '../domain/players/standing.js';
import { jsonLines } from './chunks.js';
import { csvLines } from './csv.js';
import type { Period, PlayerChange } from './shapes.js';
import { inLaterColumn, toTextCell } from './spreadsheet-cell.js';

/** `measure` is what the board is ranked by, and `reasons` are those for which that can move. */
export function changesCsv(
  changes: Iterable<PlayerChange>,
  measure: string,
  reasons: readonly Reason[],
): Generator<string> {
  const headings = [
    ...['Name', 'Former name', 'Rank before', 'Rank after', `${measure} before`, `${measure} after`],
    ...reasons.map((reason) => `By ${reason}`),
    'Id',
  ];
  return csvLines(headings, changes, ({ id, name, formerName = '', before, after, byReason }) => [
    toTextCell(name),
    inLaterColumn(toTextCell(formerName)),
    ...[before?.rank, after?.rank, before?.points, after?.points],
    ...reasons.map((reason) => byReason[reason] ?? 0),
    id,
  ]);
}

export function* changesJson({ from, to }: Period, changes: Iterable<PlayerChange>): Generator<string> {
  yield `{"from":${JSON.stringify(from)},"to":${JSON.stringify(to)},"items":[`;
  yield* jsonLines(changes, (change) => change);
  yield '\n],"next":null}\n';
}
