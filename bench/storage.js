import pg from 'pg';
import { playGames } from './bots.js';
import { Service } from './contenders.js';

const STRETCHES = 10;
const GAMES_A_STRETCH = 10_000;
const CLASSES = { leagues: 300, players: 30 };

/** Every table, with its indexes and its dead space. */
const STORED_BYTES = `SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class
  WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`;

/** A plain VACUUM after each stretch stands in for autovacuum, which would come as often over a longer run. */
export async function storage({ report, newDatabase }) {
  const store = await newDatabase();
  const service = await Service.start(store);
  const database = new pg.Client(store.DATABASE_URL);
  await database.connect();
  const ask = async (query) => Number((await database.query(query)).rows[0].bytes);
  const settle = async () => {
    await database.query('TRUNCATE idempotency_records');
    await database.query('VACUUM');
    return ask(STORED_BYTES);
  };

  const empty = await settle();
  for (let made = 0; made < CLASSES.leagues; made++)
    await service.newLeague(`class-${made}`, CLASSES.players);
  const aClass = ((await settle()) - empty) / CLASSES.leagues;
  report.figure(`Stored for a league of ${CLASSES.players} players with keys`, aClass / 1000, 'kB');

  const seats = await service.newLeague('stored', 1_024);
  const before = await settle();
  const load = {
    connections: 64,
    kinds: ['rock-paper-scissors'],
    enough: ({ games }) => games >= GAMES_A_STRETCH,
  };
  let [games, after, aRecord] = [0, before, 0];
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    games += (await playGames(service.url, seats, load)).games;
    aRecord = await ask(
      `SELECT pg_total_relation_size('idempotency_records') / count(*) AS bytes FROM idempotency_records`,
    );
    after = await settle();
  }
  report.figure('Stored for a Rock-Paper-Scissors game', (after - before) / games / 1000, 'kB', {
    atMost: 3,
  });
  report.figure('Stored for a day, for each idempotency key', aRecord / 1000, 'kB');
  await service.auditAll();
  await Promise.all([database.end(), service.stop()]);
}
