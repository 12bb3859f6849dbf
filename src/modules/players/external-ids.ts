// A player's id in another system. It lies beside the log, and is given or changed only with an event.
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { type Sql, unnested } from '../../database/sql.js';
import { EXTERNAL_ID_RECORD } from '../../domain/players/players.js';
import { Refusal } from '../../domain/refusal.js';
import { LeagueRow } from '../../event-store/entities.js';
import type { SideTable } from '../../event-store/side-table.js';
import type { Batch } from '../../event-store/write/batch.js';
import { GuardedWrite } from '../../event-store/write/guarded-write.js';
import { mayUseExternalIds, type Reader } from '../auth/index.js';

@Entity('external_ids')
export class ExternalIdRow extends LeagueRow {
  @PrimaryColumn('uuid', { name: 'player_id' }) playerId!: string;
  @Column('text', { name: 'external_id' }) externalId!: string;
  /** The head when the player first had one, so that a backup can leave out players who came after it. */
  @Column({ type: 'bigint', update: false }) position!: number;
}

export const EXTERNAL_IDS: SideTable<ExternalIdRow> = {
  entity: ExternalIdRow,
  backup: { as: EXTERNAL_ID_RECORD },
  erase: clearExternalId,
};

/** A subquery for the player who has the id `wanted`, in the league `$1`. */
export const HOLDER = `(SELECT player_id FROM external_ids WHERE league_id = $1 AND external_id = wanted COLLATE "C" LIMIT 1)`;

export function externalIdExists(): Refusal {
  return new Refusal(
    'external-id-exists',
    'Another player has this external id. Check it, or clear theirs first.',
  );
}

export function externalIdsForbidden(): Refusal {
  return new Refusal(
    'forbidden',
    'External ids are for organisers, auditors, and scorers whose key was issued with externalIds: true.',
  );
}

/** By player. Only those that the reader may see. */
export async function externalIdsOf(
  sql: Sql,
  leagueId: number,
  reader: Reader,
  playerIds: readonly string[],
): Promise<Map<string, string>> {
  const wanted = mayUseExternalIds(reader) ? playerIds : playerIds.filter((id) => id === reader?.playerId);
  if (wanted.length === 0) return new Map();
  const rows = await sql.query<ExternalIdRow>(
    `SELECT found.* FROM ${unnested('$2::uuid[]')} AS wanted, LATERAL (
       SELECT player_id AS "playerId", external_id AS "externalId" FROM external_ids WHERE league_id = $1 AND player_id = wanted LIMIT 1) found`,
    [leagueId, wanted],
    { prepared: true },
  );
  return new Map(rows.map(({ playerId, externalId }) => [playerId, externalId]));
}

/** From each of these ids to the player who has it. A removed player's is free, unless they are banned. */
export async function holdersOfIds(
  sql: Sql,
  leagueId: number,
  externalIds: readonly string[],
): Promise<Map<string, string>> {
  if (externalIds.length === 0) return new Map();
  const rows = await sql.query<ExternalIdRow>(
    `SELECT wanted AS "externalId", held.player_id AS "playerId" FROM unnest($2::text[]) AS wanted,
     LATERAL ${HOLDER} held,
     LATERAL (SELECT status, banned FROM players WHERE ${inUse('players')} AND id = held.player_id LIMIT 1) player
     WHERE status = 'active' OR banned`,
    [leagueId, externalIds],
  );
  return new Map(rows.map(({ playerId, externalId }) => [externalId, playerId]));
}

/** Takes them from any removed player who had them. */
export async function storeExternalIds(
  database: Database,
  { sql, head }: Batch,
  given: readonly { playerId: string; externalId: string }[],
): Promise<void> {
  if (given.length === 0) return;
  // A probe for each: given a list, a planner that takes the table for small reads all of the league's rows.
  const holders = await sql.query<{ playerId: string }>(
    `SELECT held.player_id AS "playerId" FROM unnest($2::text[]) AS wanted, LATERAL ${HOLDER} held`,
    [head.leagueId, given.map(({ externalId }) => externalId)],
  );
  for (const { playerId } of holders) await clearExternalId(sql, head.leagueId, playerId);
  await new GuardedWrite(database, head)
    .insert(
      ExternalIdRow,
      given.map((row) => ({ ...row, position: head.position })),
      'replace',
    )
    .run(sql);
}

export async function clearExternalId(sql: Sql, leagueId: number, playerId: string): Promise<void> {
  await sql.query('DELETE FROM external_ids WHERE league_id = $1 AND player_id = $2', [leagueId, playerId]);
}
