import { Column, Entity } from 'typeorm';
import type { RowOf } from '../../database/table.js';
import { settingsOf } from '../../domain/leagues/settings.js';
import type { League, Season } from '../../domain/state.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('settings')
export class SettingsRow extends ProjectionRow {
  @Column('boolean') public!: boolean;
  @Column('boolean') closed!: boolean;
  @Column('bigint', { name: 'starting_points' }) startingPoints!: number;
  @Column('integer', { name: 'turn_seconds' }) turnSeconds!: number;
  @Column('boolean', { name: 'self_rename' }) selfRename!: boolean;
  @Column('json', { nullable: true }) games!: string[] | null;
  @Column('json', { name: 'outside_games' }) outsideGames!: League['outsideGames'];
  @Column('bigint', { name: 'max_bid', nullable: true }) maxBid!: number | null;
  @Column('integer', { name: 'games_per_day', nullable: true }) gamesPerDay!: number | null;
  @Column('bigint', { name: 'top_up', nullable: true }) topUp!: number | null;
  @Column('text', { name: 'time_zone' }) timeZone!: string;
  @Column('text', { name: 'home_board' }) homeBoard!: string;
  @Column('integer') erasures!: number;
  @Column('text', { nullable: true }) title?: string | null;
  @Column('json', { nullable: true }) season?: Season | null;
  @Column('bigint', { name: 'reset_at', nullable: true }) resetAt?: number | null;
  @Column('json', { nullable: true }) running?: string[] | null;
  @Column('integer', { name: 'score_boards', nullable: true }) scoreBoards?: number | null;
  @Column('json', { name: 'period_ends', nullable: true }) periodEnds?: League['periodEnds'] | null;
  @Column('json', { nullable: true }) schedules?: League['schedules'] | null;
  /** The end of `season`, in a column that the scheduler's index covers. */
  @Column('timestamptz', { name: 'season_ends', nullable: true }) seasonEnds?: string;
  /** The same for the next time of any schedule. */
  @Column('timestamptz', { name: 'snapshot_due', nullable: true }) snapshotDue?: string;
}

export const OPTIONAL_FIELDS = [
  'title',
  'season',
  'resetAt',
  'running',
  'scoreBoards',
  'periodEnds',
  'schedules',
] as const;

export function leagueOfRow(row: Omit<RowOf<SettingsRow>, 'position'>): League {
  const league: League = { ...settingsOf(row), erasures: row.erasures };
  for (const field of OPTIONAL_FIELDS)
    if (row[field] !== null) Object.assign(league, { [field]: row[field] });
  return league;
}

export const SETTINGS_ROWS: Projection<SettingsRow> = {
  entity: SettingsRow,
  version: 1,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('league', changes).map(({ record, ...positions }) => ({
      ...record,
      ...positions,
      seasonEnds: record.season?.endsAt,
      snapshotDue: record.schedules?.[0]?.nextAt,
    })),
  sources: { league: { recordsOf: (rows) => rows.map(leagueOfRow) } },
};
