import type { MigrationInterface, QueryRunner } from 'typeorm';

const KIND = `hashtext(state ->> 'kind')`;
const STATUS = `hashtext(state ->> 'status')`;
const KIND_AND_RULES = `((state ->> 'kind') || ' ' || (state ->> 'rules')) COLLATE "C"`;

// Without statistics, the planner takes any index that begins with the league for a look-up by id, and so reads all of
// its games. Every game has a `since`, so the condition leaves none out: it keeps an index for statements that repeat it.
const STATEMENTS = [
  'DROP INDEX games_by_kind',
  'DROP INDEX games_by_rules',
  `CREATE INDEX games_by_kind ON games (league_id, generation, ${KIND}, ${STATUS}, id) WHERE since IS NOT NULL`,
  `CREATE INDEX games_by_rules ON games (league_id, generation, (${KIND_AND_RULES}), since) WHERE since IS NOT NULL`,
];

export class KeepLookUpsOnTheirKey1799712000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
