import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { playGames, repeater } from './bots.js';
import { Baseline, Service } from './contenders.js';
import { alternate } from './report.js';

const PLAYERS = 1_024;
const CONNECTIONS = 64;
const REPEATED_GAMES = 100;
const REPEATING_CONNECTIONS = 16;
const WARM_UP_SECONDS = 5;

function installEmmett() {
  const cwd = new URL('baselines/emmett/', import.meta.url);
  if (existsSync(new URL('node_modules', cwd))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd, stdio: ['ignore', 2, 2] });
}

/** The medians of one figure of the same load on each server. Each run gets new leagues, so no stream grows long. */
function race(
  servers,
  { name, leagues = 1, players = PLAYERS, connections = CONNECTIONS, figure },
  { rounds, seconds },
) {
  const measure = (label, server) => async (round) => {
    const seats = [];
    for (let n = 0; n < leagues; n++) {
      seats.push(
        ...(await server.newLeague(
          `${name}-${label.toLowerCase()}-${round}-${n}`,
          Math.ceil(players / leagues),
        )),
      );
    }
    // Each player's first game loads them into whatever cache the server has.
    await playGames(server.url, seats, { connections, kinds: ['rock-paper-scissors'], gamesEach: 1 });
    return (await playGames(server.url, seats, { connections, seconds }))[figure];
  };
  return alternate(
    rounds,
    Object.fromEntries(Object.entries(servers).map(([label, server]) => [label, measure(label, server)])),
  );
}

/** The league's rate while one more player repeats stored requests, and while that player is silent. */
async function besideRepeats(server, { rounds, seconds }) {
  const [seat, ...seats] = await server.newLeague('repeats', PLAYERS + 1);
  const repeat = await repeater(server.url, seat, REPEATED_GAMES);
  const play = async () =>
    (await playGames(server.url, seats, { connections: CONNECTIONS, seconds })).perSecond;
  await play();
  return alternate(rounds, {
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
  await race(servers, { name: 'warm', figure: 'perSecond' }, { rounds: 1, seconds: WARM_UP_SECONDS });

  const one = await race(servers, { name: 'one', figure: 'perSecond' }, effort);
  const games = 'Whole games, one league';
  report.ratio(games, one.ours, ['no database', one.noDatabase], 'req/s', { atLeast: 0.5 });
  report.ratio(games, one.ours, ['plain TypeORM', one.typeorm], 'req/s', { atLeast: 3 });
  report.ratio(games, one.ours, ['Emmett', one.emmett], 'req/s', { atLeast: 4 });
  report.ratio(`${games}, embedded`, one.embedded, ['server', one.ours], 'req/s', { atLeast: 0.33 });
  report.figure('Embedded: peak memory under that load', embedded.peakMiB, 'MiB', { atMost: 350 });
  report.figure('Embedded: start on an existing store', embedded.startMs / 1000, 's');
  report.figure('Server: start on an empty database', ours.startMs / 1000, 's');

  const lone = await race(
    { ours, typeorm },
    { name: 'lone', players: 16, connections: 1, figure: 'medianMs' },
    effort,
  );
  report.ratio('One client, median latency', lone.ours, ['plain TypeORM', lone.typeorm], 'ms', { atMost: 1 });

  const spread = await race(
    { ours, typeorm, emmett },
    { name: 'many', leagues: 100, figure: 'perSecond' },
    effort,
  );
  report.ratio('Whole games, 100 leagues', spread.ours, ['plain TypeORM', spread.typeorm], 'req/s', {
    atLeast: 1.25,
  });
  report.ratio('Whole games, 100 leagues', spread.ours, ['Emmett', spread.emmett], 'req/s', { atLeast: 2 });

  const { repeating, quiet } = await besideRepeats(ours, effort);
  report.ratio(`${games}, while a player repeats requests`, repeating, ['no repeats', quiet], 'req/s', {
    atLeast: 0.85,
  });

  await ours.auditAll();
  await embedded.auditAll();
  for (const server of Object.values(servers)) await server.stop();
}
