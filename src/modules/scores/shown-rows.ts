import type { JsonObject } from '../../domain/fields.js';
import { sortKey } from '../../domain/scores/figures.js';
import type { BoardTerms } from '../../domain/scores/records.js';
import { fromUnits } from '../../domain/scores/values.js';
import type { RankedRow, ScoredPlayer } from '../leaderboard/index.js';

/** `points` and `tiebreak` are the value and the subscore in units, negated on a board that ranks the least first. */
export interface ShownRow extends RankedRow {
  tiebreak: number;
  count: number;
  scoreId: string;
  at: string;
  /** A live row has the text of its metadata. A whole board, which is kept for a while, has only the digest. */
  metadata?: string | null;
  metadataDigest?: string;
}

/** From units to a row's `points` or `tiebreak`, and back. */
export function merit(order: BoardTerms['order'], units: number): number {
  return 0 - sortKey(order, units);
}

/** The text with that digest, which is an SQL expression. `$1` is the league. */
export function metadataSql(digest: string): string {
  return `CASE WHEN ${digest} IS NOT NULL THEN (SELECT text FROM texts WHERE league_id = $1 AND digest = ${digest}) END`;
}

export function metadataOf(text: string | null | undefined): JsonObject | undefined {
  return text ? (JSON.parse(text) as JsonObject) : undefined;
}

export function scoredPlayer({ order, decimals }: BoardTerms, row: ShownRow): ScoredPlayer {
  return {
    id: row.id,
    name: row.name,
    externalId: row.externalId ?? undefined,
    group: row.group ?? undefined,
    rank: row.rank,
    overallRank: row.overallRank,
    value: fromUnits(merit(order, row.points), decimals),
    subscore: merit(order, row.tiebreak) || undefined,
    count: row.count,
    scoreId: row.scoreId,
    at: row.at,
    metadata: metadataOf(row.metadata),
  };
}
