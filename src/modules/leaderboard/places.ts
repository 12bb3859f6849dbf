import type { Placed } from '../../domain/players/standing.js';

/** Where a row stands on a board of any type. More `points` come first, then more `tiebreak`, then the earlier. */
export interface Place extends Placed {
  tiebreak?: number;
}

/** 0 for rows that share a rank. */
export function rankOrder(a: Place, b: Place): number {
  return b.points - a.points || (b.tiebreak ?? 0) - (a.tiebreak ?? 0);
}

export function placeOrder(a: Place, b: Place): number {
  return rankOrder(a, b) || a.reached - b.reached;
}

/** Gives ranks from 1 to rows that are in order. */
export function ranked<Row extends Place & { rank: number }>(rows: Row[]): Row[] {
  return rankedWithin(rows, { above: 0 });
}

/**
 * Ranks consecutive rows of a board, given how many rank above the first. They may begin among equals: `level` is
 * how many share the first one's rank on the whole board.
 */
export function rankedWithin<Row extends Place & { rank: number }>(
  rows: Row[],
  { above, level }: { above: number; level?: number },
): Row[] {
  let unseen: number | undefined;
  for (const [index, row] of rows.entries()) {
    const before = rows[index - 1];
    if (!before) row.rank = above + 1;
    else if (rankOrder(before, row) === 0) row.rank = before.rank;
    else {
      unseen ??= (level ?? index) - index;
      row.rank = above + unseen + index + 1;
    }
  }
  return rows;
}
