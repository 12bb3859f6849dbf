import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { playGames } from './bots.js';
import { Connection } from './connection.js';
import { ADMIN_KEY, PROGRAM, Service } from './contenders.js';
import { alternate, median, ratiosOf, timedMs } from './report.js';

const EVENTS = { young: 20_000, middling: 50_000, old: 500_000 };
const EVENTS_A_START = 20_000;
const PLAYERS = 64;
const READS_A_ROUND = 5;
const LEAGUE = '/v1/leagues/aged';

/** By play alone: no import, rebuild or restore, and no start that lasts. */
async function grow(store, events) {
  let seats;
  for (let reached = 0; reached < events;) {
    const service = await Service.start(store);
    seats ??= await service.newLeague('aged', PLAYERS);
    const goal = Math.min(reached + EVENTS_A_START, events);
    const enough = ({ position }) => position >= goal;
    reached = (await playGames(service.url, seats, { connections: PLAYERS, enough })).position;
    await service.stop();
  }
  return store;
}

/** Every way to take at most one filter from each group. */
function combinations(path, ...groups) {
  const extend = (queries, group) =>
    queries.flatMap((query) => [query, ...group.map((filter) => [...query, filter])]);
  return groups.reduce(extend, [[]]).map((query) => `${LEAGUE}/${path}?${query.join('&')}`);
}

const each = (name, values) => values.split(' ').map((value) => `${name}=${value}`);

/** The bots play two kinds to the end, so many of these match little or nothing. */
const LISTS = {
  games: combinations(
    'games',
    each('status', 'waiting playing finished cancelled voided'),
    each('kind', 'code-break word-zap'),
    ['playerId=PLAYER', 'turnOf=PLAYER'],
  ),
  events: combinations(
    'events',
    each('type', 'PointsChanged GuessSubmitted PlayerAdded GameVoided'),
    ['playerId=PLAYER', 'involving=PLAYER'],
    ['gameId=GAME'],
    ['order=newest'],
  ),
  'the other lists': [
    ...combinations('players', ['name=Player%207', 'search=pl', 'search=nobody']),
    ...['players/PLAYER/statement', 'keys', 'snapshots'].map((path) => `${LEAGUE}/${path}`),
    '/v1/leagues',
  ],
};

async function reader(store) {
  const service = await Service.start(store);
  const connection = await Connection.open(service.url);
  const get = (path) => connection.send('GET', path, ADMIN_KEY);
  const [player] = (await get(`${LEAGUE}/players`)).items;
  const [game] = (await get(`${LEAGUE}/games?playerId=${player.id}&kind=code-break`)).items;
  // Ten items, so that the young store fills every page that the old one does.
  const firstPage = (path) =>
    `${path.replace('PLAYER', player.id).replace('GAME', game.id)}${path.includes('?') ? '&' : '?'}limit=10`;
  return {
    time: (path) => service.timeRequests(READS_A_ROUND, () => get(firstPage(path))),
    close() {
      connection.close();
      return service.stop();
    },
  };
}

/** Reports the filter whose cost grew most in each list. */
async function firstPages(report, storeName, stores, rounds) {
  const [young, old] = [await reader(stores.young), await reader(stores.old)];
  for (const [list, paths] of Object.entries(LISTS)) {
    const found = [];
    for (const path of paths) {
      const reads = { young: () => young.time(path), old: () => old.time(path) };
      const ms = await alternate(rounds, reads);
      found.push({ path, ...ms, ratio: median(ratiosOf(ms.old, ms.young)) });
    }
    const [worst] = found.sort((a, b) => b.ratio - a.ratio);
    const work = `First page of ${list}, 500,000 events, ${storeName}: worst of ${paths.length}`;
    const named = `${work}, \`${worst.path.replace(`${LEAGUE}/`, '')}\``;
    report.ratio(named, worst.old, ['20,000', worst.young], 'ms', { atMost: 2 });
  }
  await Promise.all([young.close(), old.close()]);
}

async function servedMs(store, job) {
  const service = await Service.start(store);
  return timedMs(() => job(service)).finally(() => service.stop());
}

async function wholeHistory(report, stores, scratch) {
  const jobs = {
    Audit: (store) => servedMs(store, (service) => service.audit('aged')),
    Archive: (store) =>
      servedMs(store, async ({ client }) => {
        const nowhere = new Writable({ write: (_bytes, _encoding, done) => done() });
        await (await client.league('aged').archive()).body.pipeTo(Writable.toWeb(nowhere));
      }),
    '`backup`': (store, size) => {
      const args = [PROGRAM, 'backup', '--all', '--output', join(scratch, `${size}.backup`)];
      const env = { ...process.env, DATABASE_URL: '', ...store };
      return timedMs(() => promisify(execFile)(process.execPath, args, { env }));
    },
  };
  for (const [work, job] of Object.entries(jobs)) {
    const eachEvent = async (size) => (1000 * (await job(stores[size], size))) / EVENTS[size];
    const [middling, old] = [await eachEvent('middling'), await eachEvent('old')];
    report.ratio(`${work}, for each of 500,000 events, embedded`, old, ['50,000', middling], 'µs', {
      atMost: 1.3,
    });
  }
}

export async function aged({ report, newDatabase, scratch, rounds }) {
  const embedded = {};
  for (const [size, events] of Object.entries(EVENTS))
    embedded[size] = await grow({ PLAYLEDGER_DATA: join(scratch, size) }, events);
  await firstPages(report, 'embedded', embedded, rounds);
  await wholeHistory(report, embedded, scratch);

  const server = {};
  for (const size of ['young', 'old']) server[size] = await grow(await newDatabase(), EVENTS[size]);
  await firstPages(report, 'PostgreSQL', server, rounds);
}
