import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import type { Invitation } from '../rules/state.js';

@Entity('invitations')
export class InvitationRow extends ViewRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('json') state!: Invitation;
}

export const INVITATION_ROWS: Projection<InvitationRow> = {
  entity: InvitationRow,
  version: 1,
  onConflict: 'replace',
  startsEmpty: true,
  rows: ({ changes }) =>
    latest('invitations', changes).map(({ record, ...positions }) => ({
      id: record.id,
      state: record,
      ...positions,
    })),
  sources: { invitations: { idField: 'id', recordsOf: (rows) => rows.map(({ state }) => state) } },
};
