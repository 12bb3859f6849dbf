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

const STATEMENTS = [
  // A write locks its head before any other table, so none can hold one table and wait here for another.
  'LOCK TABLE heads IN EXCLUSIVE MODE',
  `CREATE INDEX events_by_type ON events (league_id, type, ${BLOCK})`,
  `CREATE INDEX games_by_kind ON games (league_id, generation, ${KIND}, ${STATUS}, id)`,
  ...OF_A_SEAT,
  ...OF_LATER_SEATS,
  'CREATE INDEX snapshots_by_position ON snapshots (league_id, generation, position)',
  // Last, because from here on readers wait too.
  ...['games_by_player', 'events_by_player', 'events_by_rare_type'].map((index) => `DROP INDEX ${index}`),
];

export class IndexTheLists1798329600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of STATEMENTS) await runner.query(statement);
    // Statistics that call a table empty would be worse than none.
    const played = (await runner.query('SELECT FROM games OFFSET 1000 LIMIT 1')) as unknown[];
    if (played.length > 0) await runner.query('ANALYZE events, games');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no going back. Restore a backup into a new store.'));
  }
}
