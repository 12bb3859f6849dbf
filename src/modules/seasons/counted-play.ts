import type { Sql } from '../../database/sql.js';

const EVENTS_A_STATEMENT = 10_000;

const eventsOfItsGame = (condition: string): string =>
  `(SELECT FROM (SELECT * FROM events WHERE league_id = $1 AND game_id = stretch.game_id OFFSET 0) own WHERE ${condition})`;

const FIRST_THAT_COUNTED = `
  SELECT position FROM (SELECT * FROM events WHERE league_id = $1 AND position > $2 AND position <= $3 OFFSET 0) stretch
  WHERE CASE type
    WHEN 'PointsChanged' THEN data ->> 'reason' = 'award' AND data ->> 'delta' <> '0'
    WHEN 'GamePlayed' THEN EXISTS ${eventsOfItsGame("own.type = 'BidPlaced' AND own.data ->> 'bid' <> '0'")}
      AND NOT EXISTS ${eventsOfItsGame("own.type = 'GameVoided' AND own.position <= $4")}
  END LIMIT 1`;

/**
 * Whether anything in a stretch of the log counted on the points board: an award that gave points, or a game with
 * a bid that ended in it and was not voided in it. It reads in short statements, and stops at the first.
 */
export async function countedForPoints(
  sql: Sql,
  leagueId: number,
  { after, upTo }: { after: number; upTo: number },
  signal?: AbortSignal,
): Promise<boolean> {
  for (let from = after; from < upTo; from += EVENTS_A_STATEMENT) {
    signal?.throwIfAborted();
    const to = Math.min(from + EVENTS_A_STATEMENT, upTo);
    if ((await sql.query(FIRST_THAT_COUNTED, [leagueId, from, to, upTo])).length > 0) return true;
  }
  return false;
}
