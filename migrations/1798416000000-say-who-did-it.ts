import type { MigrationInterface, QueryRunner } from 'typeorm';

const STATEMENTS = [
  'LOCK TABLE heads IN EXCLUSIVE MODE',
  'ALTER TABLE texts ADD COLUMN private boolean',
  'CREATE INDEX texts_that_are_private ON texts (league_id) WHERE private',
  'CREATE INDEX events_by_actor ON events (league_id, (hashtext(actor) # hashtext(type)), (position >> 10))',
  `CREATE INDEX games_in_debug ON games (league_id, generation, id) WHERE state ->> 'debug' = 'true'`,
];

export class SayWhoDidIt1798416000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Going back would show private notes. Restore a backup into a new store.'),
    );
  }
}
