import type { MigrationInterface, QueryRunner } from 'typeorm';

const VIEW_COLUMNS =
  'league_id integer NOT NULL, generation integer NOT NULL, position bigint NOT NULL, since bigint';

const STATEMENTS = [
  'LOCK TABLE heads IN EXCLUSIVE MODE',
  'ALTER TABLE settings ADD COLUMN season_ends timestamptz',
  'CREATE INDEX settings_by_season_end ON settings (season_ends) WHERE season_ends IS NOT NULL',
  'ALTER TABLE games ADD COLUMN queue text COLLATE "C"',
  'CREATE INDEX games_by_queue ON games (league_id, generation, queue) WHERE queue IS NOT NULL',
  `CREATE TABLE award_refs (
     position bigint NOT NULL,
     league_id integer NOT NULL,
     ref bytea NOT NULL,
     terms bytea NOT NULL,
     PRIMARY KEY (league_id, ref))`,
  `CREATE TABLE rating_entries (${VIEW_COLUMNS},
     kind text COLLATE "C" NOT NULL,
     entry json NOT NULL,
     PRIMARY KEY (league_id, generation, kind, position))`,
  `CREATE TABLE tournaments (${VIEW_COLUMNS},
     label text COLLATE "C" NOT NULL,
     due timestamptz,
     state json NOT NULL,
     PRIMARY KEY (league_id, generation, label))`,
  'CREATE INDEX tournaments_by_due ON tournaments (due) WHERE due IS NOT NULL',
  `CREATE TABLE pairings (${VIEW_COLUMNS},
     id text COLLATE "C" NOT NULL,
     state json NOT NULL,
     PRIMARY KEY (league_id, generation, id))`,
];

export class RankSkillAndPair1798675200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Going back would let awards pay twice. Restore a backup into a new store.'),
    );
  }
}
