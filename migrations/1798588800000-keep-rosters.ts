import type { MigrationInterface, QueryRunner } from 'typeorm';

const VIEW_COLUMNS =
  'league_id integer NOT NULL, generation integer NOT NULL, position bigint NOT NULL, since bigint';

const STATEMENTS = [
  'LOCK TABLE heads IN EXCLUSIVE MODE',
  'ALTER TABLE players ADD COLUMN later json',
  'ALTER TABLE standings ADD COLUMN group_digest bytea',
  `CREATE TABLE external_ids (
    position bigint NOT NULL,
    league_id integer NOT NULL,
    player_id uuid NOT NULL,
    external_id text COLLATE "C" NOT NULL,
    PRIMARY KEY (league_id, player_id),
    UNIQUE (league_id, external_id))`,
  `CREATE TABLE names (${VIEW_COLUMNS},
    id uuid NOT NULL,
    sort text COLLATE "C",
    words text[] COLLATE "C",
    group_lookup text COLLATE "C",
    PRIMARY KEY (league_id, generation, id))`,
  // As for the lists' other tables: statistics would call a new league empty.
  'ALTER TABLE names ALTER league_id SET STATISTICS 0',
  'CREATE INDEX names_in_order ON names (league_id, generation, sort) WHERE sort IS NOT NULL',
  'CREATE INDEX names_by_group ON names (league_id, generation, group_lookup, sort) WHERE group_lookup IS NOT NULL',
  ...[1, 2, 3, 4, 5].map(
    (place) =>
      `CREATE INDEX names_by_word_${place} ON names (league_id, generation, (words[${place}]), id) WHERE words[${place}] IS NOT NULL`,
  ),
  'CREATE INDEX names_of_more_words ON names (league_id, generation) WHERE words[6] IS NOT NULL',
  `CREATE TABLE invitations (${VIEW_COLUMNS},
    id uuid NOT NULL,
    state json NOT NULL,
    PRIMARY KEY (league_id, generation, id))`,
  // Like slugs, it belongs to no league's shard, so that one look-up leads from a code to its league.
  `CREATE TABLE invitation_codes (
    hash bytea PRIMARY KEY,
    league_id integer NOT NULL,
    invitation_id uuid NOT NULL)`,
  'CREATE INDEX invitation_codes_by_league ON invitation_codes (league_id)',
];

export class KeepRosters1798588800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Going back would delete the external ids. Restore a backup into a new store.'),
    );
  }
}
