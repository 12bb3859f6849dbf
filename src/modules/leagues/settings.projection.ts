import { Column, Entity } from 'typeorm';
import type { RowOf } from '../database/table.js';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import type { JsonObject } from '../rules/fields.js';
import { laterSettings, SETTINGS, settingsOf } from '../rules/settings.js';
import type { League } from '../rules/state.js';

@Entity('settings')
export class SettingsRow extends ViewRow {
  @Column('boolean') public!: boolean;
  @Column('boolean') closed!: boolean;
  @Column('bigint', { name: 'starting_points' }) startingPoints!: number;
  @Column('integer', { name: 'turn_seconds' }) turnSeconds!: number;
  @Column('integer') erasures!: number;
  /** All else that the league's record has, less the settings that are at their defaults. */
  @Column('json', { nullable: true }) later!: JsonObject | null;
  /** For the scheduler. */
  @Column('timestamptz', { name: 'season_ends', nullable: true }) seasonEnds?: string;
}

export function leagueOfRow(row: Omit<RowOf<SettingsRow>, 'position'>): League {
  return { ...settingsOf(row), ...row.later, erasures: row.erasures };
}

function laterOf(league: League): JsonObject | null {
  const others = Object.entries(league).filter(
    ([name, value]) => !(name in SETTINGS) && name !== 'erasures' && value !== undefined,
  );
  const later = { ...laterSettings(league), ...Object.fromEntries(others) };
  return Object.keys(later).length === 0 ? null : later;
}

export const SETTINGS_VIEW: Projection<SettingsRow> = {
  entity: SettingsRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('league', changes).map(({ record, ...positions }) => ({
      ...record,
      ...positions,
      later: laterOf(record),
      seasonEnds: record.season?.endsAt,
    })),
  sources: { league: { recordsOf: (rows) => rows.map(leagueOfRow) } },
};
