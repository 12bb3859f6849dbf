import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { playGames } from './bots.js';
import { PROGRAM, Service } from './contenders.js';
import { alternate, timedMs } from './report.js';
import { scaling } from './scaling.js';

const EVENTS = { small: 100_000, large: 1_000_000 };
const PLAYERS = 1_024;
const PAST_BOARDS = 100;

const beside = (file) => new URL(file, import.meta.url);
const node = (...args) => promisify(execFile)(process.execPath, args);

async function playUntil(store, events) {
  const service = await Service.start(store);
  const seats = await service.newLeague('played', PLAYERS);
  await playGames(service.url, seats, { connections: 64, enough: ({ position }) => position >= events });
  await service.stop();
}

async function pastBoards(report, stores) {
  const services = { small: await Service.start(stores.small), large: await Service.start(stores.large) };
  // Never the same position twice, so that no answer comes from the service's memory.
  const top50 = (size) => (n) => {
    const at = Math.floor((EVENTS[size] * (((n * 37) % PAST_BOARDS) + 1)) / PAST_BOARDS);
    return timedMs(() => services[size].client.league('played').leaderboard({ at }));
  };
  const ms = await alternate(PAST_BOARDS, { small: top50('small'), large: top50('large') });
  report.ratio('Top 50 of a past board, 1,000,000 events', ms.large, ['100,000', ms.small], 'ms', {
    atMost: 2,
  });
  for (const service of Object.values(services)) await service.stop();
}

export async function grown(newDatabase, events) {
  const store = await newDatabase();
  await playUntil(store, events);
  return store;
}

async function proofs(report, stores) {
  const services = { small: await Service.start(stores.small), large: await Service.start(stores.large) };
  const leagueOf = (size) => services[size].client.league('played');
  const prove = (size, events) => () =>
    timedMs(() => leagueOf(size).eventProof(1 + Math.floor(Math.random() * events)));
  const ms = await alternate(500, { small: prove('small', 10_000), large: prove('large', EVENTS.large) });
  report.ratio("An event's proof, 1,000,000 events", ms.large, ['10,000', ms.small], 'ms', { atMost: 2 });
  const { items } = await leagueOf('large').events({ type: 'HandThrown', limit: 1 });
  const bytes = Buffer.byteLength(JSON.stringify(await leagueOf('large').gameProof(items[0].data.gameId)));
  report.figure("A Rock-Paper-Scissors game's proof, 1,000,000 events", bytes / 1000, 'kB', { atMost: 20 });
  for (const service of Object.values(services)) await service.stop();
}

async function verification(report, archive, rounds) {
  let peakKiB = 0;
  const verify = async () => {
    const { stderr } = await node(
      '--import',
      beside('print-peak-memory.js').href,
      PROGRAM,
      'verify',
      archive,
    );
    peakKiB = Math.max(peakKiB, Number(/peak (\d+)/.exec(stderr)[1]));
  };
  const ms = await alternate(rounds, {
    ours: () => timedMs(verify),
    least: () => timedMs(() => node(fileURLToPath(beside('parse-and-hash.js')), archive)),
  });
  report.ratio('`verify`, 1,000,000 events', ms.ours / 1000, ['parse and hash', ms.least / 1000], 's', {
    atMost: 5,
  });
  report.figure('`verify`: peak memory', peakKiB / 1024, 'MiB', { atMost: 512 });
}

export async function history({ report, newDatabase, scratch, rounds }) {
  const stores = {
    small: await grown(newDatabase, EVENTS.small),
    large: await grown(newDatabase, EVENTS.large),
  };
  await pastBoards(report, stores);
  await proofs(report, { small: await grown(newDatabase, 10_000), large: stores.large });

  const archiveOf = (size) => join(scratch, `${size}.ndjson`);
  const jobs = {
    Archive: async ({ client }, size) =>
      pipeline(
        (await client.league('played').archive({ signed: true })).body,
        createWriteStream(archiveOf(size)),
      ),
    Rebuild: ({ client }) => client.league('played').rebuild(),
    Audit: (service) => service.audit('played'),
  };
  const fewRounds = Math.min(rounds, 3);
  for (const [work, job] of Object.entries(jobs)) {
    await scaling({ report, stores, rounds: fewRounds }, [`${work}, 1,000,000 events`, '100,000'], job);
  }
  await verification(report, archiveOf('large'), fewRounds);
}
