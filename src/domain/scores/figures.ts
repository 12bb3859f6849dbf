// The one fold from runs to a board. Writes, voids, past boards and `verify` all go through it.
import type { BoardTerms, Figure } from './records.js';

type Rule = Pick<BoardTerms, 'order' | 'keep'>;

/** In units. */
export interface Mark {
  value: number;
  subscore: number;
}

/** What one run gave one board. */
export interface RunValue extends Mark {
  scoreId: string;
  position: number;
  at: string;
  metadataDigest?: string;
}

/** A value or a subscore as boards sort it: the least comes first, whatever the board's order. */
export function sortKey(order: Rule['order'], units: number): number {
  return order === 'low' ? units : 0 - units;
}

/** Below 0 if `a` ranks above `b`, and 0 if they share a rank. */
export function compareMarks(order: Rule['order'], a: Mark, b: Mark): number {
  return sortKey(order, a.value - b.value || a.subscore - b.subscore);
}

/** A player's figure after one more run. Give the runs oldest first, less those that were voided. */
export function withRun({ order, keep }: Rule, before: Figure | undefined, run: RunValue): Figure {
  const count = (before?.count ?? 0) + 1;
  if (before && keep === 'best' && compareMarks(order, run, before) >= 0) return { ...before, count };
  const base = keep === 'sum' ? before : undefined;
  const [value, subscore] = [run.value + (base?.value ?? 0), run.subscore + (base?.subscore ?? 0)];
  const reached = before?.value === value && before.subscore === subscore ? before.reached : run.position;
  const { scoreId, at, metadataDigest } = run;
  return { value, subscore, count, reached, scoreId, at, metadataDigest };
}

/** Sorts a whole board in place, and gives each row its rank. */
export function rankFigures<Row extends Mark & { reached: number; rank: number }>(
  order: Rule['order'],
  rows: Row[],
): Row[] {
  rows.sort((a, b) => compareMarks(order, a, b) || a.reached - b.reached);
  let above: Row | undefined;
  for (const [index, row] of rows.entries()) {
    row.rank = above && compareMarks(order, above, row) === 0 ? above.rank : index + 1;
    above = row;
  }
  return rows;
}
