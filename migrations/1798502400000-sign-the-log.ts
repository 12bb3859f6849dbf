import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Both are filled for a league when it is first used. */
export class SignTheLog1798502400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE TABLE signing_keys (league_id integer PRIMARY KEY, secret bytea NOT NULL)');
    await runner.query(`CREATE TABLE tree_nodes (
      index bigint NOT NULL,
      league_id integer NOT NULL,
      level smallint NOT NULL,
      hash bytea NOT NULL,
      PRIMARY KEY (league_id, level, index))`);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Going back would delete the signing keys. Restore a backup into a new store.'),
    );
  }
}
