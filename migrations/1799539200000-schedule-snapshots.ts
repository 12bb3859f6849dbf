import type { MigrationInterface, QueryRunner } from 'typeorm';

const STATEMENTS: string[] = [];

export class ScheduleSnapshots1799539200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
