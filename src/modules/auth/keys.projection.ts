import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import type { KeyRole } from '../rules/state.js';

@Entity('keys')
export class KeyRow extends ViewRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') role!: KeyRole;
  @Column('uuid', { name: 'player_id', nullable: true }) playerId!: string | null;
  @Column('boolean') revoked!: boolean;
}

export const KEYS: Projection<KeyRow> = {
  entity: KeyRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('keys', changes).map(({ record, ...positions }) => ({
      ...record,
      ...positions,
      playerId: record.playerId ?? null,
    })),
  sources: {
    keys: {
      idField: 'id',
      recordsOf: (rows) =>
        rows.map(({ id, role, playerId, revoked }) => ({
          id,
          role,
          playerId: playerId ?? undefined,
          revoked,
        })),
    },
  },
};
