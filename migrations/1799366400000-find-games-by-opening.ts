import type { MigrationInterface, QueryRunner } from 'typeorm';

const KIND_AND_RULES = `((state ->> 'kind') || ' ' || (state ->> 'rules')) COLLATE "C"`;

const STATEMENTS = [
  `CREATE INDEX games_by_rules ON games (league_id, generation, (${KIND_AND_RULES}), since)`,
  `CREATE INDEX games_by_tournament ON games (league_id, generation, (state ->> 'tournament'), id)
     WHERE state ->> 'tournament' IS NOT NULL`,
];

export class FindGamesByOpening1799366400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
