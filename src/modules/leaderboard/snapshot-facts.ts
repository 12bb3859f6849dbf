import { inUse } from '../../database/generations.js';
import { oneRow, type Sql } from '../../database/sql.js';
import type { BoardRow } from '../../domain/players/standing.js';
import type { Snapshot } from '../../domain/state.js';
import { boardDigest } from '../../formats/snapshot.js';

// Counted back from the present, which is what most snapshots are of, so that they need not read the log.
const OPEN_GAMES_AT = `
  SELECT (SELECT count(*) FROM games WHERE ${inUse('games')} AND deadline IS NOT NULL)
    + count(*) FILTER (WHERE type IN ('GamePlayed', 'GameCancelled'))
    - count(*) FILTER (WHERE type IN ('GameOpened', 'ResultEntered')) AS "openGames"
  FROM events WHERE league_id = $1 AND position > $2`;

/** `rows` are the board at `position`. */
export async function snapshotFacts(
  sql: Sql,
  leagueId: number,
  label: string,
  position: number,
  rows: readonly BoardRow[],
): Promise<Snapshot> {
  const { openGames } = await oneRow(sql.query<{ openGames: number }>(OPEN_GAMES_AT, [leagueId, position]));
  return { label, position, players: rows.length, openGames, sha256: boardDigest(rows) };
}
