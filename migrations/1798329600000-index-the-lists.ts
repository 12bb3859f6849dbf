import type { MigrationInterface, QueryRunner } from 'typeorm';

// Each B-tree gives one narrow filter's rows in the order of its list; a wider filter merges several such runs.
// Keys are hashed to keep them short, and readers check the row itself. Events are keyed by blocks of 1,024
// positions, because a B-tree stores equal keys once.
const BLOCK = '(position >> 10)';
const KIND = `hashtext(state ->> 'kind')`;
const STATUS = `hashtext(state ->> 'status')`;

const OF_A_SEAT = [1, 2].flatMap((seat) => {
  const player = `player_ids[${seat}]`;
  return [
    `CREATE INDEX events_by_player_${seat} ON events (league_id, (uuid_hash(${player}) # hashtext(type)), ${BLOCK})
       WHERE ${player} IS NOT NULL`,
    `CREATE INDEX games_by_player_${seat} ON games (league_id, (uuid_hash(${player}) # ${KIND} # ${STATUS}), id)
       WHERE ${player} IS NOT NULL`,
  ];
});

const OF_LATER_SEATS = ['events', 'games'].map(
  (table) => `CREATE INDEX ${table}_by_later_player ON ${table} USING gin ((player_ids[3:]))
    WITH (gin_pending_list_limit = 64) WHERE player_ids[3] IS NOT NULL`,
);

// Statistics say that a league which they have not met has no rows. Every index that begins with `league_id` then
// looks as good as the right one, and a new league in an old store is read whole. With none, a league counts as a
// 200th of its table. Giving a column its own type is the one way for a table's owner to drop the old ones.
const NO_STATISTICS_OF_LEAGUES = ['events', 'games', 'players'].map(
  (table) => `ALTER TABLE ${table} ALTER league_id TYPE integer, ALTER league_id SET STATISTICS 0`,
);

const INDEXES = [
  `CREATE INDEX events_by_type ON events (league_id, type, ${BLOCK})`,
  `CREATE INDEX games_by_kind ON games (league_id, generation, ${KIND}, ${STATUS}, id)`,
  ...OF_A_SEAT,
  ...OF_LATER_SEATS,
  'CREATE INDEX snapshots_by_position ON snapshots (league_id, generation, position)',
];

/** Citus does not let a distributed table's `league_id` be altered. */
async function isDistributed(runner: QueryRunner): Promise<boolean> {
  const has = async (query: string): Promise<boolean> =>
    ((await runner.query(query)) as unknown[]).length > 0;
  return (
    (await has(`SELECT FROM pg_extension WHERE extname = 'citus'`)) &&
    has(`SELECT FROM pg_dist_partition WHERE logicalrelid = 'events'::regclass`)
  );
}

export class IndexTheLists1798329600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A write locks its head before any other table, so none can hold one table and wait here for another.
    await runner.query('LOCK TABLE heads IN EXCLUSIVE MODE');
    for (const index of ['games_by_player', 'events_by_player', 'events_by_rare_type'])
      await runner.query(`DROP INDEX ${index}`);
    if (!(await isDistributed(runner)))
      for (const statement of NO_STATISTICS_OF_LEAGUES) await runner.query(statement);
    for (const statement of INDEXES) await runner.query(statement);
    // Statistics that call a table empty would be worse than none.
    const played = (await runner.query('SELECT FROM games OFFSET 1000 LIMIT 1')) as unknown[];
    if (played.length > 0) await runner.query('ANALYZE events, games');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
