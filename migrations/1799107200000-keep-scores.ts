import type { MigrationInterface, QueryRunner } from 'typeorm';
import { markBuilt } from './empty-projections.js';

const SCOPE = 'league_id integer NOT NULL, generation integer NOT NULL';
const PROJECTION = `${SCOPE}, position bigint NOT NULL, since bigint`;
const LABEL = 'text COLLATE "C" NOT NULL';

const STATEMENTS = [
  'ALTER TABLE settings ADD COLUMN score_boards integer, ADD COLUMN period_ends json',
  `CREATE TABLE score_boards (${PROJECTION},
     due timestamptz,
     board ${LABEL},
     state json NOT NULL,
     PRIMARY KEY (league_id, generation, board))`,
  'CREATE INDEX score_boards_by_due ON score_boards (due) WHERE due IS NOT NULL',
  // Most runs change only an entry's count. With room on its page, that touches no index.
  `CREATE TABLE score_entries (${PROJECTION},
     sort_value bigint NOT NULL,
     sort_subscore bigint NOT NULL,
     reached bigint NOT NULL,
     count bigint NOT NULL,
     at timestamptz,
     player_id uuid NOT NULL,
     score_id uuid,
     shown boolean NOT NULL,
     id ${LABEL},
     board ${LABEL},
     period ${LABEL},
     board_order text NOT NULL,
     metadata_digest bytea,
     PRIMARY KEY (league_id, generation, id)) WITH (fillfactor = 85)`,
  `CREATE INDEX score_entries_in_order
     ON score_entries (league_id, generation, board, period, sort_value, sort_subscore, reached) WHERE shown`,
  `CREATE TABLE score_counts (${SCOPE},
     tie bigint NOT NULL,
     bucket bigint NOT NULL,
     players integer NOT NULL,
     level smallint NOT NULL,
     board ${LABEL},
     period ${LABEL},
     PRIMARY KEY (league_id, generation, board, period, tie, level, bucket)) WITH (fillfactor = 85)`,
  `CREATE TABLE scores (${PROJECTION},
     run bigint NOT NULL,
     value bigint NOT NULL,
     subscore bigint NOT NULL,
     at timestamptz NOT NULL,
     voided bigint,
     score_id uuid NOT NULL,
     player_id uuid NOT NULL,
     board ${LABEL},
     period ${LABEL},
     metadata_digest bytea,
     PRIMARY KEY (league_id, generation, run, board))`,
  'CREATE INDEX scores_by_id ON scores (league_id, generation, score_id)',
  'CREATE INDEX scores_by_player ON scores (league_id, generation, player_id, run)',
  'CREATE INDEX scores_by_board ON scores (league_id, generation, board, run)',
  `CREATE TABLE score_refs (
     position bigint NOT NULL,
     league_id integer NOT NULL,
     score_id uuid NOT NULL,
     ref bytea NOT NULL,
     terms bytea NOT NULL,
     boards json NOT NULL,
     PRIMARY KEY (league_id, ref))`,
];

export class KeepScores1799107200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
    await markBuilt(runner, 'score_boards', 'score_entries', 'score_counts', 'scores');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
