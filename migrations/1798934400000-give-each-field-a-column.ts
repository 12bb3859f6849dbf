import type { MigrationInterface, QueryRunner } from 'typeorm';
import { undistribute } from './undistribute.js';

// Each `later` is emptied before it is dropped, because a dropped column's values stay in their rows.
const STATEMENTS = [
  `ALTER TABLE players ADD group_digest bytea, ADD group_name text, ADD join_key_id uuid, ADD begun_ms json,
     ADD topped_up_ms bigint, ADD restocked_ms bigint`,
  'ALTER TABLE players ALTER group_name SET STATISTICS 0',
  `UPDATE players SET group_digest = decode(later ->> 'groupDigest', 'hex'), group_name = later ->> 'group',
     join_key_id = (later ->> 'joinKeyId')::uuid, begun_ms = later -> 'begunMs',
     topped_up_ms = (later ->> 'toppedUpMs')::bigint, restocked_ms = (later ->> 'restockedMs')::bigint,
     lookup = split_part(lookup, '  ', 1), later = NULL
   WHERE later IS NOT NULL`,
  'ALTER TABLE players DROP later',

  `ALTER TABLE settings ADD self_rename boolean NOT NULL DEFAULT false, ADD games json,
     ADD outside_games json NOT NULL DEFAULT '[]', ADD max_bid bigint, ADD games_per_day integer, ADD top_up bigint,
     ADD time_zone text NOT NULL DEFAULT 'UTC', ADD home_board text NOT NULL DEFAULT 'points',
     ADD title text, ADD season json, ADD reset_at bigint, ADD running json`,
  'ALTER TABLE settings ALTER title SET STATISTICS 0',
  `UPDATE settings SET self_rename = coalesce((later ->> 'selfRename')::boolean, self_rename), games = later -> 'games',
     outside_games = coalesce(later -> 'outsideGames', outside_games), max_bid = (later ->> 'maxBid')::bigint,
     games_per_day = (later ->> 'gamesPerDay')::integer, top_up = (later ->> 'topUp')::bigint,
     time_zone = coalesce(later ->> 'timeZone', time_zone), home_board = coalesce(later ->> 'homeBoard', home_board),
     title = later ->> 'title', season = later -> 'season', reset_at = (later ->> 'resetAt')::bigint,
     running = later -> 'running', later = NULL
   WHERE later IS NOT NULL`,
  'ALTER TABLE settings DROP later',
];

// The key of a name with a dotless ı ends in the form that tells it apart. SQL's case folding depends on the locale.
const DOTLESS_NAMES = `SELECT league_id AS "leagueId", array_agg(DISTINCT name) AS names FROM players
  WHERE lookup IS NOT NULL AND strpos(name, 'ı') > 0 GROUP BY league_id`;
const EXTEND_KEYS = `UPDATE players SET lookup = lookup || '  ' || ($2::jsonb ->> name)
  WHERE league_id = $1 AND lookup IS NOT NULL AND strpos(name, 'ı') > 0`;

const folded = (part: string): string =>
  part.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFC');

export class GiveEachFieldAColumn1798934400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('LOCK TABLE heads IN EXCLUSIVE MODE');
    await undistribute(runner, 'players', 'settings');
    for (const statement of STATEMENTS) await runner.query(statement);
    const leagues = (await runner.query(DOTLESS_NAMES)) as { leagueId: number; names: string[] }[];
    for (const { leagueId, names } of leagues) {
      const endings = names.map((name) => [name, name.split('ı').map(folded).join('ı')]);
      await runner.query(EXTEND_KEYS, [leagueId, JSON.stringify(Object.fromEntries(endings))]);
    }
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
