import { Column, Entity } from 'typeorm';
import type { RowOf } from '../database/table.js';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import { isSameJson, type JsonObject } from '../rules/fields.js';
import { SETTINGS, settingsOf } from '../rules/settings.js';
import type { League } from '../rules/state.js';

@Entity('settings')
export class SettingsRow extends ViewRow {
  @Column('boolean') public!: boolean;
  @Column('boolean') closed!: boolean;
  @Column('bigint', { name: 'starting_points' }) startingPoints!: number;
  @Column('integer', { name: 'turn_seconds' }) turnSeconds!: number;
  @Column('integer') erasures!: number;
  /** Every setting that came after those above, and that is not at its default. */
  @Column('json', { nullable: true }) later!: JsonObject | null;
}

export function leagueOfRow(row: Omit<RowOf<SettingsRow>, 'position'>): League {
  return { ...settingsOf(row, row.later ?? {}), erasures: row.erasures };
}

function laterSettings(league: League): JsonObject | null {
  const all: JsonObject = { ...league };
  const later = Object.entries(SETTINGS).filter(
    ([name, setting]) => setting.since > 1 && !isSameJson(all[name], setting.default),
  );
  return later.length === 0 ? null : Object.fromEntries(later.map(([name]) => [name, all[name]]));
}

export const SETTINGS_VIEW: Projection<SettingsRow> = {
  entity: SettingsRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('league', changes).map(({ record, ...positions }) => ({
      ...record,
      ...positions,
      later: laterSettings(record),
    })),
  sources: { league: { recordsOf: (rows) => rows.map(leagueOfRow) } },
};
