export interface Standing {
  playerId: string;
  rank: number;
  score: number;
  /** The tie-breaks, in the order of `tieBreaksOf`. */
  tieBreaks: number[];
}

function compare(a: readonly number[], b: readonly number[]): number {
  return b.map((figure, index) => figure - (a[index] ?? 0)).find(Boolean) ?? 0;
}

/** Ranks rows by the figures of their `order`, highest first. Equals share a rank, and stay as they were given. */
export function inRankOrder(rows: readonly (Omit<Standing, 'rank'> & { order: number[] })[]): Standing[] {
  let rank = 1;
  return rows
    .toSorted((a, b) => compare(a.order, b.order))
    .map(({ playerId, score, tieBreaks, order }, index, sorted) => {
      if (compare(sorted[index - 1]?.order ?? order, order) !== 0) rank = index + 1;
      return { playerId, rank, score, tieBreaks };
    });
}
