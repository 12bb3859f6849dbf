import { inUse } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import type { Ladders } from '../ratings/ladders.js';
import type { Placed } from '../rules/standing.js';
import type { BoardSlice } from './live-board.js';

const NAMES = `SELECT found.* FROM unnest($2::uuid[]) AS wanted,
  LATERAL (SELECT id, name, later ->> 'group' AS "group" FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found`;

/** Up to `count` rows on each side of a player or a place, or else from the top. No rows if the player is not on it. */
export async function liveRatedRows(
  sql: Sql,
  ladders: Ladders,
  league: OpenLeague,
  kind: string,
  near: { centre?: string | Placed; count: number },
): Promise<BoardSlice> {
  const { centre, count } = near;
  const { rungs, ...board } = await ladders.live(league, kind, ({ ladder, position, at }) => {
    const place = typeof centre === 'string' ? ladder.rungOf(centre) : centre;
    const index = place ? ladder.indexOf(place) : 0;
    const found = centre && !place ? [] : ladder.rows.slice(Math.max(0, index - count), index + count);
    return {
      position,
      at,
      total: ladder.rows.length,
      rungs: found.map((rung) => ({ ...rung, rank: ladder.rankOf(rung), name: '' })),
    };
  });
  const names = await sql.query<{ id: string; name: string }>(
    NAMES,
    [league.leagueId, rungs.map(({ id }) => id)],
    { prepared: true },
  );
  const byId = new Map(names.map((named) => [named.id, named]));
  return { ...board, rows: rungs.map((rung) => Object.assign(rung, byId.get(rung.id))) };
}
