import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RowOf } from '../../database/table.js';
import type { Snapshot } from '../../domain/state.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('snapshots')
export class SnapshotRow extends ProjectionRow {
  @PrimaryColumn('text') label!: string;
  @Column('bigint', { name: 'board_position' }) boardPosition!: number;
  @Column('integer') players!: number;
  @Column('integer', { name: 'open_games' }) openGames!: number;
  @Column('bytea') sha256!: string;
  @Column('timestamptz', { name: 'scheduled_for', nullable: true }) scheduledFor?: string | null;
}

export function snapshotOf({
  label,
  boardPosition,
  players,
  openGames,
  sha256,
  scheduledFor,
}: RowOf<SnapshotRow>): Snapshot {
  return {
    label,
    position: boardPosition,
    players,
    openGames,
    sha256,
    ...(scheduledFor && { scheduledFor }),
  };
}

export const SNAPSHOTS: Projection<SnapshotRow> = {
  entity: SnapshotRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('snapshots', changes).map(({ record, ...positions }) => ({
      ...record,
      ...positions,
      boardPosition: record.position,
    })),
  sources: { snapshots: { idField: 'label', recordsOf: (rows) => rows.map(snapshotOf) } },
};
