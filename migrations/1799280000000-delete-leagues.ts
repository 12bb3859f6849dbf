import type { MigrationInterface, QueryRunner } from 'typeorm';

const DELETED_LEAGUE = `current_setting('playledger.deleted_league', true)`;

const STATEMENTS = [
  'CREATE TABLE deletions (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, league_id integer)',
  // The first trigger stays as it is, because Citus cannot drop it from the shards.
  `CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
     BEGIN
       IF TG_OP = 'DELETE' AND TG_LEVEL = 'STATEMENT' AND ${DELETED_LEAGUE} <> '' THEN RETURN NULL; END IF;
       RAISE EXCEPTION 'The log is append-only: % on events is refused', TG_OP USING ERRCODE = 'restrict_violation';
     END $$`,
  // A transaction can delete only the events of the one league that it has named as deleted.
  `CREATE TRIGGER events_go_with_their_league BEFORE DELETE ON events FOR EACH ROW
     WHEN (OLD.league_id::text IS DISTINCT FROM ${DELETED_LEAGUE})
     EXECUTE FUNCTION refuse_change()`,
];

export class DeleteLeagues1799280000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
