import type { MigrationInterface, QueryRunner } from 'typeorm';

/** With the position in it, a game's new events are found without reading its old ones. */
const STATEMENTS = [
  'DROP INDEX events_by_game',
  'CREATE INDEX events_by_game ON events (league_id, game_id, position) WHERE game_id IS NOT NULL',
];

export class OrderEachGamesEvents1799452800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
