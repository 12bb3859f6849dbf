import { inUse } from '../../database/generations.js';
import { type Sql, unnested } from '../../database/sql.js';

/** Those of these players who are banned now. */
export async function bannedAmong(
  sql: Sql,
  leagueId: number,
  playerIds: readonly string[],
): Promise<Set<string>> {
  if (playerIds.length === 0) return new Set();
  const rows = await sql.query<{ id: string }>(
    `SELECT id FROM ${unnested('$2::uuid[]')} AS wanted,
     LATERAL (SELECT id, banned FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found WHERE banned`,
    [leagueId, playerIds],
    { prepared: true },
  );
  return new Set(rows.map(({ id }) => id));
}
