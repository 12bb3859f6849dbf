// The live points board. Each read is one statement, so that the rows, their ranks, the total and the position are of one instant.
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import { oneRow, type Sql } from '../../database/sql.js';
import { countAboveSql, playerCountSql } from '../leagues/index.js';
import { SHOWN_FIELDS } from '../players/index.js';
import type { BoardSlice, LiveRead, RankedRow, Window } from './board.js';
import { externalIdColumn } from './external-id-rows.js';
import { rankedWithin } from './places.js';
import type { PlacedRow } from './whole-boards.js';

type Row = PlacedRow & RankedRow;

const IS_SHOWN = "status = 'active' AND NOT banned";
const ON_BOARD = `SELECT ${SHOWN_FIELDS} FROM players WHERE ${inUse('players')} AND ${IS_SHOWN}`;
const PLACE = '(-points, reached)';

const rowsAbove = (place: string, most: `$${number}`): string =>
  inIndexOrder(`${ON_BOARD} AND ${PLACE} < (${place})`, '-points DESC, reached DESC', most);

const rowsFrom = (place: string, most: `$${number}`): string =>
  inIndexOrder(`${ON_BOARD} AND ${PLACE} >= (${place})`, '-points, reached', most);

const playerSql = (id: string): string =>
  `(SELECT * FROM players WHERE ${inUse('players')} AND id = ${id} OFFSET 0)`;

const ROWS: Record<Window['is'], string> = {
  top: rowsFrom('$3::bigint, 0', '$2'),
  beside: `${rowsAbove('$4::bigint, $5::bigint', '$2')} UNION ALL ${rowsFrom('$4::bigint, $5::bigint', '$3')}`,
  around: `SELECT near.*
    FROM (SELECT -points AS depth, reached AS arrival FROM ${playerSql('$3')} player WHERE ${IS_SHOWN}) centre,
    LATERAL (${rowsAbove('depth, arrival', '$2')} UNION ALL ${rowsFrom('depth, arrival', '$2')}) near`,
  friends: `SELECT ${SHOWN_FIELDS}, ${countAboveSql('points')} + 1 AS rank
    FROM unnest($2::uuid[]) AS wanted, LATERAL ${playerSql('wanted')} player WHERE ${IS_SHOWN}`,
};

function valuesOf(window: Window): unknown[] {
  switch (window.is) {
    case 'top':
      return [window.count, -Number.MAX_SAFE_INTEGER];
    case 'beside':
      return [window.above, window.below, -window.place.points, window.place.reached];
    case 'around':
      return [window.count, window.playerId];
    case 'friends':
      return [window.playerIds];
  }
}

export async function livePointsRows(
  sql: Sql,
  leagueId: number,
  { window, withExternalIds }: LiveRead,
): Promise<BoardSlice<Row>> {
  const { above, level, ...board } = await oneRow(
    sql.query<BoardSlice<Row> & { rows: Row[]; above: number; level: number }>(
      `WITH page AS (SELECT found.* ${externalIdColumn(withExternalIds, 'found.id')} FROM (${ROWS[window.is]}) found)
       SELECT position, at, ${playerCountSql()} AS total,
         ${countAboveSql('top.points')} AS above,
         coalesce((SELECT players FROM rank_counts WHERE ${inUse('rank_counts')} AND level = 0 AND bucket = top.points), 0) AS level,
         (SELECT coalesce(json_agg(page ORDER BY -points, reached), '[]') FROM page) AS rows
       FROM heads, (SELECT max(points) AS points FROM page) top WHERE league_id = $1`,
      [leagueId, ...valuesOf(window)],
      { prepared: true },
    ),
  );
  if (window.is !== 'friends') rankedWithin(board.rows, { above, level });
  return board;
}
