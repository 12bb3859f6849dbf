import { oneRow, type Sql } from '../database/sql.js';

const PAUSE_MS_A_LEAGUE = 4;
const LONGEST_PAUSE_MS = 60_000;

/** An index of what heads are scanned for would slow every write. So the more leagues there are, the rarer a scan is. */
export async function pauseAfterHeadScanMs(sql: Sql, shortestMs: number): Promise<number> {
  const { leagues } = await oneRow(
    sql.query<{ leagues: number }>('SELECT coalesce(max(league_id), 0) AS leagues FROM heads'),
  );
  return Math.min(Math.max(shortestMs, leagues * PAUSE_MS_A_LEAGUE), LONGEST_PAUSE_MS);
}
