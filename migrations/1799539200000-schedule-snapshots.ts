import type { MigrationInterface, QueryRunner } from 'typeorm';

const STATEMENTS = [
  'ALTER TABLE settings ADD COLUMN schedules json, ADD COLUMN snapshot_due timestamptz',
  'CREATE INDEX settings_by_snapshot_due ON settings (snapshot_due) WHERE snapshot_due IS NOT NULL',
  'ALTER TABLE snapshots ADD COLUMN scheduled_for timestamptz',
  'CREATE INDEX snapshots_by_board_position ON snapshots (league_id, generation, board_position, position)',
];

export class ScheduleSnapshots1799539200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
