// The players of a league, as the rows of a file are compared with them.
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import { lookupName } from '../../domain/players/names.js';
import { type ListedPerson, listedNames, type Person, turnedNames } from '../../domain/players/who-is-who.js';
import { chunksOf } from '../../formats/chunks.js';
import { HOLDER } from './external-ids.js';
import { LAST_CHARACTER } from './name-search.js';

/** A player who holds their name and id: one who is active, or was removed while banned. */
export interface Member extends Person {
  id: string;
  group?: string;
  isActive: boolean;
}

type MemberRow = Pick<Member, 'id' | 'name' | 'isActive'> & Record<'group' | 'externalId', string | null>;

const MEMBER = `found.id, found.name, found.group_name AS "group", found.status = 'active' AS "isActive",
  (SELECT external_id FROM external_ids WHERE league_id = $1 AND player_id = found.id) AS "externalId"`;

function memberOf({ group, externalId, ...row }: MemberRow): Member {
  return { ...row, group: group ?? undefined, externalId: externalId ?? undefined };
}

/** Everyone who has the name or the id of one of these rows: all that `whoIsWho` needs of a league. */
export async function membersLike(
  sql: Sql,
  leagueId: number,
  rows: readonly ListedPerson[],
): Promise<Member[]> {
  const players = `SELECT id, name, group_name, status, banned FROM players WHERE ${inUse('players')}`;
  const alike = `${players} AND players.lookup BETWEEN wanted.lookup AND wanted.lookup || '  ${LAST_CHARACTER}'`;
  const members = new Map<string, Member>();
  for (const chunk of chunksOf(rows)) {
    const found = await sql.query<MemberRow>(
      `SELECT ${MEMBER} FROM json_array_elements_text($2::json) AS wanted (lookup),
         LATERAL ${inIndexOrder(alike, 'players.lookup')} found
       UNION ALL SELECT ${MEMBER} FROM unnest($3::text[]) AS wanted,
         LATERAL ${HOLDER} held,
         LATERAL (${players} AND id = held.player_id LIMIT 1) found
       WHERE found.status = 'active' OR found.banned`,
      [
        leagueId,
        JSON.stringify(chunk.flatMap((row) => [...listedNames(row), ...turnedNames(row)]).map(lookupName)),
        chunk.flatMap(({ externalId }) => externalId ?? []),
      ],
    );
    for (const row of found) members.set(row.id, memberOf(row));
  }
  return [...members.values()];
}

/** The active players other than these: how many, and the first by name. */
export async function membersBut(
  sql: Sql,
  leagueId: number,
  playerIds: readonly string[],
  most: number,
): Promise<{ count: number; names: string[] }> {
  const rows = await sql.query<{ name: string; count: number }>(
    `SELECT name, count(*) OVER ()::int AS count FROM players WHERE ${inUse('players')} AND status = 'active'
       AND NOT EXISTS (SELECT FROM unnest($2::uuid[]) AS listed WHERE listed = players.id)
     ORDER BY lookup LIMIT $3`,
    [leagueId, playerIds, most],
  );
  return { count: rows[0]?.count ?? 0, names: rows.map(({ name }) => name) };
}
