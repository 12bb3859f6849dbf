import pg from 'pg';
import { playGames } from './bots.js';
import { Service } from './contenders.js';

const STRETCHES = 10;
const GAMES_A_STRETCH = 10_000;

/** Every table, with its indexes and its dead space. */
const STORED_BYTES = `SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class
  WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`;

/** A plain VACUUM after each stretch stands in for autovacuum, which would come as often over a longer run. */
export async function storage({ report, newDatabase }) {
  const store = await newDatabase();
  const service = await Service.start(store);
  const database = new pg.Client(store.DATABASE_URL);
  await database.connect();
  const settle = async () => {
    await database.query('TRUNCATE idempotency_records');
    await database.query('VACUUM');
    return Number((await database.query(STORED_BYTES)).rows[0].bytes);
  };

  const seats = await service.newLeague('stored', 1_024);
  const before = await settle();
  const load = {
    connections: 64,
    kinds: ['rock-paper-scissors'],
    enough: ({ games }) => games >= GAMES_A_STRETCH,
  };
  let [games, after] = [0, before];
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    games += (await playGames(service.url, seats, load)).games;
    after = await settle();
  }
  report.figure('Stored for a Rock-Paper-Scissors game', (after - before) / games / 1000, 'kB', {
    atMost: 3,
  });
  await service.auditAll();
  await Promise.all([database.end(), service.stop()]);
}
