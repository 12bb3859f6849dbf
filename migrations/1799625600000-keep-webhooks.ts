import type { MigrationInterface, QueryRunner } from 'typeorm';

const STATEMENTS = [
  `CREATE TABLE webhooks (
     position bigint NOT NULL,
     delivered bigint NOT NULL,
     due timestamptz NOT NULL DEFAULT 'epoch',
     failing_since timestamptz,
     leased_until timestamptz,
     league_id integer NOT NULL,
     failures integer NOT NULL DEFAULT 0,
     id uuid NOT NULL,
     lease uuid,
     external_ids boolean NOT NULL,
     status text NOT NULL,
     url text NOT NULL,
     secret text NOT NULL,
     types text[],
     last_error text,
     PRIMARY KEY (league_id, id))`,
  'ALTER TABLE webhooks ALTER COLUMN url SET STATISTICS 0, ALTER COLUMN secret SET STATISTICS 0',
  `CREATE INDEX webhooks_that_fail ON webhooks (due) WHERE status = 'failing'`,
];

export class KeepWebhooks1799625600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
