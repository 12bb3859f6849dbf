import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Invitation } from '../../domain/invitations/invitations.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('invitations')
export class InvitationRow extends ProjectionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('json') state!: Invitation;
}

export const INVITATION_ROWS: Projection<InvitationRow> = {
  entity: InvitationRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('invitations', changes).map(({ record, ...positions }) => ({
      id: record.id,
      state: record,
      ...positions,
    })),
  sources: { invitations: { idField: 'id', recordsOf: (rows) => rows.map(({ state }) => state) } },
};
