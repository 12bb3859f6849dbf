import type { Sql } from '../../database/sql.js';
import type { Reason } from '../../domain/players/standing.js';
import type { EventType } from '../../domain/rulebook.js';
import type { Period } from '../../formats/shapes.js';

const EVENTS_A_STATEMENT = 10_000;
const OPENINGS: EventType[] = ['PlayerAdded', 'PlayerImported'];
const CHANGES: EventType[] = ['PointsChanged', 'PlayerReset'];

const SUMS = `
  SELECT player_ids[1] AS id, coalesce(data ->> 'reason', 'opening') AS reason,
    sum(coalesce(data ->> 'delta', data ->> 'points')::bigint) AS points
  FROM (SELECT * FROM events WHERE league_id = $1 AND position > $2 AND position <= $3 OFFSET 0) events
  WHERE type = ANY ($4) GROUP BY 1, 2`;

export type ByReason = Partial<Record<Reason, number>>;

/** Each player's statement over a period, summed by reason. It reads that part of the log, in short statements. */
export async function sumsByReason(
  sql: Sql,
  leagueId: number,
  { from, to }: Period,
  signal?: AbortSignal,
): Promise<Map<string, ByReason>> {
  const sums = new Map<string, ByReason>();
  for (let after = from.position; after < to.position; after += EVENTS_A_STATEMENT) {
    signal?.throwIfAborted();
    const range = [after, Math.min(after + EVENTS_A_STATEMENT, to.position)];
    const rows = await sql.query<{ id: string; reason: Reason; points: number }>(SUMS, [
      leagueId,
      ...range,
      [...OPENINGS, ...CHANGES],
    ]);
    for (const { id, reason, points } of rows) {
      const sum = sums.get(id) ?? {};
      sums.set(id, Object.assign(sum, { [reason]: (sum[reason] ?? 0) + points }));
    }
  }
  return sums;
}
