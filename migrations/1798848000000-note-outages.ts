import type { MigrationInterface, QueryRunner } from 'typeorm';

const STATEMENTS = [
  `CREATE TABLE uptime (
     sole boolean PRIMARY KEY CHECK (sole),
     seen_at timestamptz NOT NULL,
     revision integer NOT NULL)`,
  // Earlier releases did not note when they stopped. The last write is the last that is known of them.
  'INSERT INTO uptime SELECT true, least(max(at), now()), 0 FROM heads WHERE position > 0',
  `CREATE TABLE outages (
     id serial PRIMARY KEY,
     league_id integer,
     began_at timestamptz NOT NULL,
     ended_at timestamptz NOT NULL)`,
];

export class NoteOutages1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE uptime, outages');
  }
}
