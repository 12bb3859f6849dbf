import { Column, Entity } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import { settingsOf } from '../rules/league.js';

@Entity('settings')
export class SettingsRow extends ViewRow {
  @Column('boolean') public!: boolean;
  @Column('boolean') closed!: boolean;
  @Column('bigint', { name: 'starting_points' }) startingPoints!: number;
  @Column('integer', { name: 'turn_seconds' }) turnSeconds!: number;
  @Column('integer') erasures!: number;
}

export const SETTINGS: Projection<SettingsRow> = {
  entity: SettingsRow,
  version: 1,
  onConflict: 'replace',
  rows: (changes) =>
    latest('league', changes).map(({ record, ...positions }) => ({ ...record, ...positions })),
  sources: { league: { recordOf: (row) => ({ ...settingsOf(row), erasures: row.erasures }) } },
};
