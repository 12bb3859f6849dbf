import { inUse } from '../database/generations.js';
import { inIndexOrder } from '../database/index-order.js';
import type { Sql } from '../database/sql.js';
import { type RankedPlayer, SHOWN_FIELDS } from '../players/player-body.js';
import { countAboveSql, playerCountSql } from '../ranks/ranks.js';
import type { Placed } from '../rules/standing.js';
import type { Point } from '../client/contract.js';

export interface BoardSlice extends Point {
  total: number;
  rows: readonly RankedPlayer[];
}

interface Found extends BoardSlice {
  above: number;
  atOrAbove: number;
}

const ON_BOARD = `SELECT ${SHOWN_FIELDS} FROM players WHERE ${inUse('players')} AND status = 'active'`;
const PLACE = '(-points, reached)';

const rowsAbove = (place: string, most: `$${number}`): string =>
  inIndexOrder(`${ON_BOARD} AND ${PLACE} < (${place})`, '-points DESC, reached DESC', most);

const rowsFrom = (place: string, most: `$${number}`): string =>
  inIndexOrder(`${ON_BOARD} AND ${PLACE} >= (${place})`, '-points, reached', most);

/** One statement, so that the rows, their ranks, the total and the position are of one instant. */
async function slice(sql: Sql, rowsSql: string, values: unknown[]): Promise<BoardSlice> {
  const [found] = await sql.query<Found>(
    `WITH page AS (${rowsSql})
     SELECT position, at, ${playerCountSql()} AS total,
       ${countAboveSql('top.points')} AS above,
       ${countAboveSql('top.points')} + coalesce((
         SELECT players FROM rank_counts WHERE ${inUse('rank_counts')} AND level = 0 AND bucket = top.points), 0) AS "atOrAbove",
       (SELECT coalesce(json_agg(page ORDER BY -points, reached), '[]') FROM page) AS rows
     FROM heads, (SELECT max(points) AS points FROM page) top WHERE league_id = $1`,
    values,
    { prepared: true },
  );
  if (!found) throw new Error('The league has no head.');

  // The slice may begin among equals. After them, it holds everybody who ranks above each of its rows.
  const { above, atOrAbove, ...board } = found;
  const equals = board.rows.filter(({ points }) => points === board.rows[0]?.points).length;
  for (const [index, row] of board.rows.entries()) {
    const before = board.rows[index - 1];
    if (!before) row.rank = above + 1;
    else row.rank = before.points === row.points ? before.rank : atOrAbove + index - equals + 1;
  }
  return board;
}

export function liveTopRows(sql: Sql, leagueId: number, count: number): Promise<BoardSlice> {
  return slice(sql, rowsFrom('$3::bigint, 0', '$2'), [leagueId, count, -Number.MAX_SAFE_INTEGER]);
}

/** So many rows above a place, and so many from it down. */
export function liveRowsBeside(
  sql: Sql,
  leagueId: number,
  { points, reached }: Placed,
  { above, below }: { above: number; below: number },
): Promise<BoardSlice> {
  const place = '$4::bigint, $5::bigint';
  const rowsSql = `${rowsAbove(place, '$2')} UNION ALL ${rowsFrom(place, '$3')}`;
  return slice(sql, rowsSql, [leagueId, above, below, -points, reached]);
}

/** Up to `count` rows above the player, and as many from the player down. No rows if they are not on the board. */
export function liveRowsAround(
  sql: Sql,
  leagueId: number,
  playerId: string,
  count: number,
): Promise<BoardSlice> {
  const rowsSql = `
    SELECT near.*
    FROM (SELECT -points AS depth, reached AS arrival, status FROM players WHERE ${inUse('players')} AND id = $3 OFFSET 0) centre,
    LATERAL (${rowsAbove('depth, arrival', '$2')} UNION ALL ${rowsFrom('depth, arrival', '$2')}) near
    WHERE centre.status = 'active'`;
  return slice(sql, rowsSql, [leagueId, count, playerId]);
}
