import { inUse } from '../../database/generations.js';
import { type Sql, unnested } from '../../database/sql.js';
import { type BoardRow, type Placed, summary, tallyOf, winRate } from '../../domain/players/standing.js';
import { availablePoints, type League, type Player } from '../../domain/state.js';
import type * as Api from './dto/player.dto.js';

/** A row of a past board has no `bids`. */
export type RankedPlayer = BoardRow &
  Placed &
  Partial<Pick<Player, 'bids'>> & { externalId?: string; banned?: boolean };

/** With a rank, these columns of `players` make a `RankedPlayer`. */
export const SHOWN_FIELDS =
  'id, name, played, won, lost, tied, points, reached, bids, banned, group_name AS "group"';

export function playerBody(player: RankedPlayer, { games }: League): Api.Player {
  const { id, name, rank, points, bids } = player;
  const available = bids && availablePoints({ points, bids });
  return {
    id,
    name,
    externalId: player.externalId,
    group: player.group ?? undefined,
    banned: player.banned ? true : undefined,
    rank,
    available,
    ...tallyOf(player),
    winRate: winRate(player),
    summary: summary(player, games),
  };
}

/** The latest name of each of these players, removed or not. */
export async function namesOf(
  sql: Sql,
  leagueId: number,
  playerIds: readonly string[],
): Promise<Map<string, string>> {
  if (playerIds.length === 0) return new Map();
  const rows = await sql.query<{ id: string; name: string }>(
    `SELECT found.* FROM ${unnested('$2::uuid[]')} AS wanted,
     LATERAL (SELECT id, name FROM players WHERE ${inUse('players')} AND id = wanted LIMIT 1) found`,
    [leagueId, [...new Set(playerIds)]],
    { prepared: true },
  );
  return new Map(rows.map(({ id, name }) => [id, name]));
}
