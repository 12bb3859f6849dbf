import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { KeyRole } from '../../domain/state.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('keys')
export class KeyRow extends ProjectionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') role!: KeyRole;
  @Column('uuid', { name: 'player_id', nullable: true }) playerId!: string | null;
  @Column('boolean') revoked!: boolean;
  @Column('boolean', { name: 'external_ids', nullable: true }) externalIds!: true | null;
  @Column('bigint', { name: 'expires_ms', nullable: true }) expiresMs!: number | null;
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
      externalIds: record.externalIds ?? null,
      expiresMs: record.expiresMs ?? null,
    })),
  sources: {
    keys: {
      idField: 'id',
      recordsOf: (rows) =>
        rows.map(({ id, role, playerId, revoked, externalIds, expiresMs }) => ({
          id,
          role,
          playerId: playerId ?? undefined,
          revoked,
          externalIds: externalIds ?? undefined,
          expiresMs: expiresMs ?? undefined,
        })),
    },
  },
};
