import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { playLatency, playRate, repeater } from './bots.js';
import { Baseline, Service } from './contenders.js';
import { race } from './race.js';
import { alternate } from './report.js';

const CONNECTIONS = 64;
const REPEATING_CONNECTIONS = 16;

function installEmmett() {
  const cwd = new URL('baselines/emmett/', import.meta.url);
  if (existsSync(new URL('node_modules', cwd))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd, stdio: ['ignore', 2, 2] });
}

/** The league's rate while one more player repeats stored requests, and while that player is silent. */
async function besideRepeats(server, { fewRounds, seconds, sized }) {
  const [seat, ...seats] = await server.newLeague('repeats', sized(1_024, CONNECTIONS) + 1);
  const repeat = await repeater(server.url, seat, sized(100, 5));
  const play = () => playRate(server, seats, { connections: CONNECTIONS, seconds });
  await play();
  return alternate(fewRounds, {
    quiet: play,
    repeating: async () =>
      (await Promise.all([play(), repeat({ connections: REPEATING_CONNECTIONS, seconds })]))[0],
  });
}

export async function throughput({ report, newDatabase, scratch, ...effort }) {
  installEmmett();
  const embeddedStore = { PLAYLEDGER_DATA: join(scratch, 'embedded') };
  await (await Service.start(embeddedStore)).stop();
  const servers = {
    embedded: await Service.start(embeddedStore),
    ours: await Service.start(await newDatabase()),
    noDatabase: await Baseline.start('no-database'),
    typeorm: await Baseline.start('typeorm', await newDatabase()),
    emmett: await Baseline.start('emmett', await newDatabase()),
  };
  const { ours, typeorm, emmett, embedded } = servers;

  const one = await race(servers, { name: 'one' }, effort);
  const games = 'Whole games, one league';
  report.ratio(games, one.ours, ['no database', one.noDatabase], 'req/s', { atLeast: 0.55 });
  report.ratio(games, one.ours, ['plain TypeORM', one.typeorm], 'req/s', { atLeast: 4 });
  report.ratio(games, one.ours, ['Emmett', one.emmett], 'req/s', { atLeast: 4.5 });
  report.ratio(`${games}, embedded`, one.embedded, ['server', one.ours], 'req/s', { atLeast: 0.33 });
  report.figure('Embedded: peak memory under that load', embedded.peakMiB, 'MiB', { atMost: 350 });
  report.figure('Embedded: start on an existing store', embedded.startMs / 1000, 's');
  report.figure('Server: start on an empty database', ours.startMs / 1000, 's');
  await embedded.auditAll();

  const leagues = effort.sized(100, 8);
  const many = await race({ ours, typeorm, emmett }, { name: 'many', leagues }, effort);
  const spread = `Whole games, ${leagues} leagues`;
  report.ratio(spread, many.ours, ['plain TypeORM', many.typeorm], 'req/s', { atLeast: 1.25 });
  report.ratio(spread, many.ours, ['Emmett', many.emmett], 'req/s', { atLeast: 2 });

  const lone = await race(
    { ours, typeorm },
    { name: 'lone', players: 16, connections: 1, measure: playLatency },
    { ...effort, seconds: effort.seconds / 2 },
  );
  report.ratio('One client, median latency', lone.ours, ['plain TypeORM', lone.typeorm], 'ms', { atMost: 1 });

  const { repeating, quiet } = await besideRepeats(ours, effort);
  report.ratio('Whole games, while a player repeats requests', repeating, ['no repeats', quiet], 'req/s', {
    atLeast: 0.85,
  });

  await ours.auditAll();
  for (const server of Object.values(servers)) await server.stop();
}
