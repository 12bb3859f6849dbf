import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import { lookupName } from '../rules/names.js';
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
}

export const PLAYERS: Projection<PlayerRow> = {
  entity: PlayerRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('players', changes).map(({ record, position, since }) => ({
      lookup: record.status === 'active' ? lookupName(record.name) : null,
      position,
      since,
      ...record,
    })),
  sources: {
    players: {
      idField: 'id',
      recordsOf: (rows) => rows.map(({ lookup, position, since, ...player }) => player),
    },
    names: { idField: 'lookup', recordsOf: (rows) => rows.map(({ id }) => id) },
  },
};
