import type { MigrationInterface, QueryRunner } from 'typeorm';
import { undistribute } from './undistribute.js';

const SORTED = 'text COLLATE "C"';

/** What an erasure clears, with each column's type. A salt or a request's digest would let a text be guessed. */
const PERSONAL_COLUMNS = {
  texts: { text: 'text', salt: 'bytea' },
  players: { name: 'text', lookup: SORTED },
  names: { sort: SORTED, words: 'text[] COLLATE "C"', group_lookup: SORTED },
  external_ids: { external_id: SORTED },
  idempotency_records: { answer: 'text', request: 'bytea' },
};

// The planner's statistics are samples of a column's values, and `pg_stats` shows them long after the row has gone.
// Giving a column its own type is the one way for a table's owner to drop those that were gathered already.
const NO_SAMPLES = Object.entries(PERSONAL_COLUMNS).flatMap(([table, columns]) =>
  [
    Object.entries(columns).map(([column, type]) => `ALTER ${column} TYPE ${type}`),
    Object.keys(columns).map((column) => `ALTER ${column} SET STATISTICS 0`),
  ].map((changes) => `ALTER TABLE ${table} ${changes.join(', ')}`),
);

/** An index on an expression has statistics of its own. The old ones went when its column was given a type. */
const NO_SAMPLES_OF_WORDS = [1, 2, 3, 4, 5].map(
  (place) => `ALTER INDEX names_by_word_${place} ALTER COLUMN 3 SET STATISTICS 0`,
);

const STATEMENTS = [
  ...NO_SAMPLES,
  ...NO_SAMPLES_OF_WORDS,
  'CREATE TABLE pending_scrubs (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY)',
];

const WITHDRAW_IMPORT_WARNINGS = String.raw`
  UPDATE idempotency_records
  SET answer = regexp_replace(answer, '"message":"([^"\\]|\\.)*"', '"message":"This warning was not kept, because a player has been erased since."', 'g')
  WHERE league_id = $1 AND answer LIKE '{"imported":%'`;

export class LeaveNoTraceOfErasures1798761600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('LOCK TABLE heads IN EXCLUSIVE MODE');
    await undistribute(runner, ...Object.keys(PERSONAL_COLUMNS));
    for (const statement of STATEMENTS) await runner.query(statement);

    // The erasures of earlier releases are finished too.
    const leagues = (await runner.query(
      'SELECT DISTINCT league_id AS id FROM settings WHERE erasures > 0',
    )) as {
      id: number;
    }[];
    for (const { id } of leagues) await runner.query(WITHDRAW_IMPORT_WARNINGS, [id]);
    if (leagues.length > 0) await runner.query('INSERT INTO pending_scrubs DEFAULT VALUES');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
