import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Both columns may be null, so that an instance of the release before can go on writing meanwhile. */
export class VersionEachView1798243200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE heads ADD COLUMN views jsonb');
    await runner.query('ALTER TABLE settings ADD COLUMN later json');
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Going back would lose track of the views. Restore a backup into a new store.'),
    );
  }
}
