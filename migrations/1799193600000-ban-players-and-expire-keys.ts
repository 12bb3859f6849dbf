import type { MigrationInterface, QueryRunner } from 'typeorm';

/** No earlier log has a ban or such a key, so the rows that exist stay right. */
export class BanPlayersAndExpireKeys1799193600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE players ADD banned boolean NOT NULL DEFAULT false, ADD banned_at bigint');
    await runner.query('ALTER TABLE keys ADD external_ids boolean, ADD expires_ms bigint');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
