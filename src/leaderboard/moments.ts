import type { At } from '../client/contract.js';
import type { Sql } from '../database/sql.js';
import { beyondHead, parseAt, snapshotNotFound } from '../formats/at.js';
import type { OpenLeague } from '../http/caller.js';
import { IN_USE } from '../ledger/projection.js';

/** The end of a command, and when it happened. Position 0 is before the league began. */
export interface Point {
  position: number;
  at: string | null;
}

async function snapshotPosition(sql: Sql, leagueId: number, label: string): Promise<number> {
  const [row] = await sql.query<{ position: number }>(
    `SELECT board_position AS position FROM snapshots WHERE ${IN_USE} AND label = $2`,
    [leagueId, label],
  );
  if (!row) throw snapshotNotFound(label);
  return row.position;
}

/** Time never goes backwards in a log, so halving finds an instant, and the events need no index on it. */
async function lastPositionBy(sql: Sql, league: OpenLeague, instantMs: number): Promise<number> {
  let [low, high] = [0, league.position];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const [event] = await sql.query<{ at: string }>(
      'SELECT at FROM events WHERE league_id = $1 AND position = $2',
      [league.leagueId, middle],
      { prepared: true },
    );
    if (event && Date.parse(event.at) <= instantMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

async function positionOf(sql: Sql, league: OpenLeague, at: At): Promise<number> {
  const moment = parseAt(String(at));
  if ('label' in moment) return snapshotPosition(sql, league.leagueId, moment.label);
  if ('instantMs' in moment) return lastPositionBy(sql, league, moment.instantMs);
  if (moment.position > league.position) throw beyondHead(moment.position, league.position);
  return moment.position;
}

/** The last whole command at `at`, or the head. */
export async function pointOf(sql: Sql, league: OpenLeague, at?: At): Promise<Point> {
  if (at === undefined) return { position: league.position, at: league.at };
  const [point] = await sql.query<Point>(
    `SELECT position, at FROM events WHERE league_id = $1 AND position <= $2 AND position = command_end
     ORDER BY position DESC LIMIT 1`,
    [league.leagueId, await positionOf(sql, league, at)],
  );
  return point ?? { position: 0, at: null };
}
