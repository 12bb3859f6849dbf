import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { JsonObject } from '../../domain/fields.js';
import { erasedName, nameKey } from '../../domain/players/names.js';
import type { Player } from '../../domain/state.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

/** Removed players keep their row, so that their games still show a name. */
@Entity('players')
export class PlayerRow extends ProjectionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** The `nameKey` of a player who holds their name. It is computed here, so that no store's collation has a say. */
  @Column('text', { nullable: true }) lookup!: string | null;
  @Column('bytea', { name: 'name_digest' }) nameDigest!: string;
  @Column('text') status!: Player['status'];
  @Column('boolean') banned!: boolean;
  @Column('bigint', { name: 'banned_at', nullable: true }) bannedAt?: number;
  @Column('bigint') played!: number;
  @Column('bigint') won!: number;
  @Column('bigint') lost!: number;
  @Column('bigint') tied!: number;
  @Column('bigint') points!: number;
  @Column('bigint') reached!: number;
  @Column('json') bids!: Player['bids'];
  @Column('json', { name: 'key_ids' }) keyIds!: string[];
  @Column('bytea', { name: 'group_digest', nullable: true }) groupDigest?: string;
  @Column('text', { name: 'group_name', nullable: true }) group?: string;
  @Column('uuid', { name: 'join_key_id', nullable: true }) joinKeyId?: string;
  @Column('json', { name: 'begun_ms', nullable: true }) begunMs?: number[];
  @Column('bigint', { name: 'topped_up_ms', nullable: true }) toppedUpMs?: number;
  @Column('bigint', { name: 'restocked_ms', nullable: true }) restockedMs?: number;
}

const OF_THE_ROW_ALONE = new Set(['lookup', 'position', 'since', 'banned']);

/** A record leaves out the fields that are NULL in its row. */
function playerOfRow(row: JsonObject): Player {
  const player: JsonObject = row.banned ? { banned: true } : {};
  for (const field in row)
    if (row[field] !== null && !OF_THE_ROW_ALONE.has(field)) player[field] = row[field];
  return player as unknown as Player;
}

function holdsName({ status, banned }: Player): boolean {
  return status === 'active' || (status === 'removed' && banned === true);
}

export const PLAYERS: Projection<PlayerRow> = {
  entity: PlayerRow,
  version: 3,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('players', changes).map(({ record, position, since }) => ({
      lookup: holdsName(record) ? nameKey(record.name) : null,
      position,
      since,
      ...record,
      banned: record.banned ?? false,
    })),
  // In every generation: a rebuild may be filling another, or may have left one behind.
  erase: (sql, leagueId, playerId) =>
    sql.query(
      `UPDATE players SET name = $3, lookup = NULL, group_name = NULL WHERE league_id = $1 AND id = $2`,
      [leagueId, playerId, erasedName(playerId)],
    ),
  sources: {
    players: { idField: 'id', recordsOf: (rows) => rows.map(playerOfRow) },
    names: { idField: 'lookup', recordsOf: (rows) => rows.map(({ id }) => id) },
  },
};
