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
  const stores = { small: await newDatabase(), large: await newDatabase() };
  for (const size of ['small', 'large']) await playUntil(stores[size], EVENTS[size]);
  await pastBoards(report, stores);

  const archiveOf = (size) => join(scratch, `${size}.ndjson`);
  const jobs = {
    Archive: async ({ client }, size) =>
      pipeline((await client.league('played').archive()).body, createWriteStream(archiveOf(size))),
    Rebuild: ({ client }) => client.league('played').rebuild(),
    Audit: (service) => service.audit('played'),
  };
  const fewRounds = Math.min(rounds, 3);
  for (const [work, job] of Object.entries(jobs)) {
    await scaling({ report, stores, rounds: fewRounds }, [`${work}, 1,000,000 events`, '100,000'], job);
  }
  await verification(report, archiveOf('large'), fewRounds);
}
