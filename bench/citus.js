import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { playLatency } from './bots.js';
import { Connection } from './connection.js';
import { Service } from './contenders.js';
import { race } from './race.js';
import { RoundTripCounter } from './round-trips.js';

/** Of commands sent one at a time, so each is a commit. The fewest count, since the service's timers add to some. */
async function roundTrips(store, slug, games) {
  const counter = await RoundTripCounter.before(store.DATABASE_URL);
  const service = await Service.start({ ...store, DATABASE_URL: counter.url });
  const [{ key }] = await service.newLeague(slug, 1);
  const socket = await Connection.open(service.url);
  const counts = { bid: [], throw: [] };
  async function post(command, path, json) {
    counter.counts = { database: 0, workers: 0 };
    const answer = await socket.send('POST', `/v1/leagues/${slug}/games${path}`, key, json);
    await setTimeout(10);
    counts[command].push({ ...counter.counts });
    return answer;
  }
  for (let game = 0; game < games; game++) {
    const { id } = await post('bid', '', { kind: 'rock-paper-scissors', bid: 1 });
    await post('throw', `/${id}/throws`, { hand: 'rock' });
  }
  socket.close();
  await service.stop();
  counter.server.close();
  return (command, to) => Math.min(...counts[command].map((count) => count[to]));
}

/** It leaves its leagues in the database that CITUS_URL names. */
export async function citus({ report, newDatabase, scratch, ...effort }) {
  const stores = {
    citus: { DATABASE_URL: process.env.CITUS_URL, PLAYLEDGER_DATA: scratch },
    server: await newDatabase(),
  };
  const prefix = `bench-${randomUUID().slice(0, 8)}`;
  const services = { citus: await Service.start(stores.citus), server: await Service.start(stores.server) };
  if (services.citus.postmasters.length === 1)
    throw new Error('CITUS_URL must name a Citus coordinator that has workers.');

  const leagues = effort.sized(100, 8);
  const many = await race(services, { name: `${prefix}-many`, leagues }, effort);
  report.ratio(`Whole games on Citus, ${leagues} leagues`, many.citus, ['one server', many.server], 'req/s');
  const lone = await race(
    services,
    { name: `${prefix}-lone`, players: 16, connections: 1, measure: playLatency },
    { ...effort, seconds: effort.seconds / 2 },
  );
  report.ratio('One client on Citus, median latency', lone.citus, ['one server', lone.server], 'ms');
  for (const service of Object.values(services)) {
    await service.auditAll();
    await service.stop();
  }

  const onCitus = await roundTrips(stores.citus, `${prefix}-counted`, effort.sized(25, 7));
  const onServer = await roundTrips(stores.server, `${prefix}-counted`, effort.sized(25, 7));
  for (const [command, work] of Object.entries({ bid: 'A bid', throw: 'A move that ends a game' })) {
    if (onCitus(command, 'workers') === 0) throw new Error('Citus told of no command to a worker.');
    const beside = ['one server', onServer(command, 'database')];
    report.ratio(`${work}: service to coordinator`, onCitus(command, 'database'), beside, 'round trips');
    report.figure(`${work}: coordinator to worker`, onCitus(command, 'workers'), 'round trips');
  }
}
