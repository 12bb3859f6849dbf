import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import { lookupOf } from '../rules/name-claims.js';
import type { Player } from '../rules/state.js';

/** Removed players keep their row, so that their games still show a name. */
@Entity('players')
export class PlayerRow extends ViewRow implements Player {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** Only while they are on the board. It is computed here, so that no store's collation has a say. */
  @Column('text', { nullable: true }) lookup!: string | null;
  @Column('bytea', { name: 'name_digest' }) nameDigest!: string;
  @Column('text') status!: Player['status'];
  @Column('bigint') played!: number;
  @Column('bigint') won!: number;
  @Column('bigint') lost!: number;
  @Column('bigint') tied!: number;
  @Column('bigint') points!: number;
  @Column('bigint') reached!: number;
  @Column('json') bids!: Player['bids'];
  @Column('json', { name: 'key_ids' }) keyIds!: string[];
  /** The fields that most players lack. */
  @Column('json', { nullable: true }) later!: Partial<Player> | null;
}

function laterOf({
  groupDigest,
  group,
  apart,
  joinKeyId,
  begunMs,
  toppedUpMs,
}: Player): Partial<Player> | null {
  const later = { groupDigest, group, apart, joinKeyId, begunMs, toppedUpMs };
  return Object.values(later).some((value) => value !== undefined) ? later : null;
}

export const PLAYERS: Projection<PlayerRow> = {
  entity: PlayerRow,
  version: 2,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('players', changes).map(({ record, position, since }) => ({
      lookup: record.status === 'active' ? lookupOf(record) : null,
      later: laterOf(record),
      position,
      since,
      ...record,
    })),
  sources: {
    players: {
      idField: 'id',
      recordsOf: (rows) =>
        rows.map(({ lookup, position, since, later, ...player }) => Object.assign(player, later)),
    },
    names: { idField: 'lookup', recordsOf: (rows) => rows.map(({ id }) => id) },
  },
};
