import type { MigrationInterface, QueryRunner } from 'typeorm';

const INSTALLATION = [
  `CREATE TABLE admin_keys (
     one boolean PRIMARY KEY CHECK (one),
     hash bytea NOT NULL)`,
  `CREATE TABLE slugs (
     slug text COLLATE "C" PRIMARY KEY,
     league_id integer NOT NULL)`,
  `CREATE SEQUENCE league_ids AS integer`,
];

const LOG = [
  // Room on each page lets the head be updated in place, with no index work.
  `CREATE TABLE heads (
     league_id integer PRIMARY KEY,
     slug text COLLATE "C" NOT NULL,
     position bigint NOT NULL,
     hash bytea NOT NULL,
     at timestamptz(3) NOT NULL,
     generation integer NOT NULL,
     last_generation integer NOT NULL,
     views_version integer NOT NULL,
     retired boolean NOT NULL) WITH (fillfactor = 50)`,
  `CREATE INDEX heads_by_slug ON heads (slug)`,
  `CREATE TABLE events (
     position bigint NOT NULL,
     command_end bigint NOT NULL,
     at timestamptz(3) NOT NULL,
     league_id integer NOT NULL,
     version smallint NOT NULL,
     actor text NOT NULL,
     type text NOT NULL,
     data json NOT NULL,
     hash bytea NOT NULL,
     game_id uuid,
     player_ids uuid[],
     PRIMARY KEY (league_id, position))`,
  `CREATE INDEX events_by_game ON events (league_id, game_id) WHERE game_id IS NOT NULL`,
  `CREATE INDEX events_by_player ON events USING gin (player_ids)
     WITH (gin_pending_list_limit = 1024) WHERE player_ids IS NOT NULL`,
  // The frequent types are found quickly enough by reading the log in order.
  `CREATE INDEX events_by_rare_type ON events (league_id, type, position)
     WHERE type NOT IN ('GameOpened', 'BidPlaced', 'HandThrown', 'GuessSubmitted', 'GamePlayed', 'PointsChanged')`,
  `CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
     BEGIN
       RAISE EXCEPTION 'The log is append-only: % on events is refused', TG_OP USING ERRCODE = 'restrict_violation';
     END $$`,
  `CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
     FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()`,
];

const BESIDE_THE_LOG = [
  `CREATE TABLE texts (
     league_id integer NOT NULL,
     digest bytea NOT NULL,
     salt bytea NOT NULL,
     text text NOT NULL,
     position bigint NOT NULL,
     player_ids uuid[] NOT NULL,
     PRIMARY KEY (league_id, digest))`,
  // The game comes first: after a league, the planner may drop a list of games from the index condition.
  `CREATE TABLE seeds (
     league_id integer NOT NULL,
     game_id uuid NOT NULL,
     seed bytea NOT NULL,
     PRIMARY KEY (game_id, league_id))`,
  `CREATE TABLE key_hashes (
     league_id integer NOT NULL,
     hash bytea NOT NULL,
     key_id uuid NOT NULL,
     PRIMARY KEY (league_id, hash))`,
  `CREATE TABLE idempotency_records (
     stored_at timestamptz(3) NOT NULL,
     league_id integer NOT NULL,
     key bytea NOT NULL,
     request bytea NOT NULL,
     answer text NOT NULL,
     PRIMARY KEY (league_id, key))`,
];

const VIEW_COLUMNS =
  'league_id integer NOT NULL, generation integer NOT NULL, position bigint NOT NULL, since bigint';
const TALLY = ['played', 'won', 'lost', 'tied', 'points', 'reached']
  .map((name) => `${name} bigint NOT NULL`)
  .join();

const VIEWS = [
  `CREATE TABLE settings (${VIEW_COLUMNS},
     public boolean NOT NULL,
     closed boolean NOT NULL,
     starting_points bigint NOT NULL,
     turn_seconds integer NOT NULL,
     erasures integer NOT NULL,
     PRIMARY KEY (league_id, generation))`,
  `CREATE TABLE keys (${VIEW_COLUMNS},
     id uuid NOT NULL,
     role text NOT NULL,
     player_id uuid,
     revoked boolean NOT NULL,
     PRIMARY KEY (league_id, generation, id))`,
  // A league that grows among large ones must show in the statistics soon, or its queries take the wrong index.
  `CREATE TABLE players (${VIEW_COLUMNS}, ${TALLY},
     id uuid NOT NULL,
     name text NOT NULL,
     lookup text COLLATE "C",
     name_digest bytea NOT NULL,
     status text NOT NULL,
     bids json NOT NULL,
     key_ids json NOT NULL,
     PRIMARY KEY (league_id, generation, id))
     WITH (fillfactor = 80, autovacuum_analyze_scale_factor = 0, autovacuum_analyze_threshold = 5000)`,
  `CREATE INDEX players_by_name ON players (league_id, generation, lookup) WHERE lookup IS NOT NULL`,
  `CREATE INDEX players_by_place ON players (league_id, generation, (-points), reached) WHERE status = 'active'`,
  `CREATE TABLE games (${VIEW_COLUMNS},
     deadline timestamptz(3),
     id uuid NOT NULL,
     player_ids uuid[] NOT NULL,
     state json NOT NULL,
     PRIMARY KEY (league_id, generation, id))`,
  `CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL`,
  `CREATE INDEX games_by_player ON games USING gin (player_ids) WITH (gin_pending_list_limit = 1024)`,
  `CREATE TABLE standings (${VIEW_COLUMNS}, ${TALLY},
     player_id uuid NOT NULL,
     active boolean NOT NULL,
     name_digest bytea NOT NULL,
     PRIMARY KEY (league_id, generation, player_id, position))`,
  `CREATE TABLE rank_counts (
     league_id integer NOT NULL,
     generation integer NOT NULL,
     bucket bigint NOT NULL,
     level integer NOT NULL,
     players integer NOT NULL,
     PRIMARY KEY (league_id, generation, level, bucket)) WITH (fillfactor = 70)`,
  `CREATE TABLE snapshots (${VIEW_COLUMNS},
     label text COLLATE "C" NOT NULL,
     board_position bigint NOT NULL,
     players integer NOT NULL,
     open_games integer NOT NULL,
     sha256 bytea NOT NULL,
     PRIMARY KEY (league_id, generation, label))`,
];

export class CreateLedger1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of [...INSTALLATION, ...LOG, ...BESIDE_THE_LOG, ...VIEWS])
      await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Going back would delete the log. Restore a backup into a new store.'));
  }
}
