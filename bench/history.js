import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { TABLE_NAMES } from '../dist/src/formats/tables/names.js';
import { playGames } from './bots.js';
import { PROGRAM, Service } from './contenders.js';
import { alternate, counted, timedMs } from './report.js';
import { MEMORY, scaling, TENFOLD } from './scaling.js';
import { sliderPosition } from './slider.js';

const SLUG = 'played';
const PRINT_USAGE = new URL('print-usage.js', import.meta.url).href;
const PARSE_AND_HASH = fileURLToPath(new URL('parse-and-hash.js', import.meta.url));

/** The sample of a program that is run to its end, with its peak memory. */
async function timeProgram(args, store) {
  const env = { ...process.env, DATABASE_URL: '', ...store };
  let stderr;
  const ms = await timedMs(async () => {
    ({ stderr } = await promisify(execFile)(process.execPath, ['--import', PRINT_USAGE, ...args], { env }));
  });
  return { value: ms / 1000, requests: 1, databaseMs: 0, ...JSON.parse(/^usage (.*)/m.exec(stderr)[1]) };
}

/** A program takes seconds to start. That would hide how its work grows, so a run on an empty league is taken off. */
const lessStart = (sample, start) => ({
  ...sample,
  value: sample.value - start.value,
  ownMs: sample.ownMs - start.ownMs,
});

async function playedUntil(store, events, players) {
  const service = await Service.start(store);
  const seats = await service.newLeague(SLUG, players);
  await playGames(service.url, seats, { connections: 64, enough: ({ position }) => position >= events });
  return service;
}

async function reads({ report, rounds, sized }, services, sizes) {
  async function compare(work, requests, read) {
    const measure = (size) => (round) =>
      services[size].timeRequests(requests, (nth) =>
        read(services[size].client.league(SLUG), sliderPosition(round * requests + nth, 1, sizes[size])),
      );
    const { small, large } = await alternate(rounds, { small: measure('small'), large: measure('large') });
    report.ratio(`${work}, ${counted(sizes.large)} events`, large, [counted(sizes.small), small], 'ms', {
      atMost: 2,
    });
  }
  await compare('Top 50 of a past board', sized(20, 3), (league, at) => league.leaderboard({ at }));
  await compare("An event's proof", sized(60, 3), (league, at) => league.eventProof(at));

  const league = services.large.client.league(SLUG);
  const { items } = await league.events({ type: 'HandThrown', limit: 1 });
  const bytes = Buffer.byteLength(JSON.stringify(await league.gameProof(items[0].data.gameId)));
  report.figure("A Rock-Paper-Scissors game's proof", bytes / 1000, 'kB', { atMost: 20 });
}

async function verification({ report, fewRounds }, archiveOf, events) {
  const measure =
    (...program) =>
    async () => {
      const start = await timeProgram([...program, archiveOf('empty')]);
      return lessStart(await timeProgram([...program, archiveOf('large')]), start);
    };
  const { ours, least } = await alternate(fewRounds, {
    ours: measure(PROGRAM, 'verify'),
    least: measure(PARSE_AND_HASH),
  });
  report.ratio(`\`verify\`, ${counted(events)} events`, ours, ['parse and hash', least], 's', { atMost: 4 });
  report.figure('`verify`: peak memory', Math.max(...ours.map(({ peakMiB }) => peakMiB)), 'MiB', MEMORY);
}

async function restoring({ report, scratch }, stores, sizes) {
  const newStore = join(scratch, 'new-store');
  await (await Service.start({ PLAYLEDGER_DATA: newStore })).stop();
  async function measure(size) {
    const [backup, folder] = [join(scratch, `${size}.backup`), join(scratch, `restored-${size}`)];
    await timeProgram([PROGRAM, 'backup', '--all', '--output', backup], stores[size]);
    await cp(newStore, folder, { recursive: true });
    return timeProgram([PROGRAM, 'restore', backup], { PLAYLEDGER_DATA: folder });
  }
  const start = await measure('empty');
  const [small, large] = [lessStart(await measure('small'), start), lessStart(await measure('large'), start)];
  const work = `Restore into the embedded store, ${counted(sizes.large)} events`;
  report.ratio(work, large, [counted(sizes.small), small], 's', TENFOLD);
}

/** Every case shares the same two histories, which are grown by play. */
export async function history(run, events = run.sized(200_000, 3_000)) {
  const { report, newDatabase, scratch, sized } = run;
  const sizes = { small: events / 10, large: events };
  const [stores, services] = [{}, {}];
  for (const size of Object.keys(sizes)) {
    stores[size] = await newDatabase();
    services[size] = await playedUntil(stores[size], sizes[size], sized(1_024, 64));
  }
  await reads(run, services, sizes);
  for (const service of Object.values(services)) await service.stop();

  const archiveOf = (size) => join(scratch, `${size}.ndjson`);
  const saveArchive = async ({ client }, size) =>
    pipeline((await client.league(SLUG).archive({ signed: true })).body, createWriteStream(archiveOf(size)));
  stores.empty = await newDatabase();
  const empty = await Service.start(stores.empty);
  await empty.newLeague(SLUG, 0);
  await saveArchive(empty, 'empty');
  await empty.stop();

  const jobs = {
    Archive: saveArchive,
    async 'All tables'({ client }) {
      for (const name of TABLE_NAMES)
        await (await client.league(SLUG).tables.download(name)).body.pipeTo(new WritableStream());
    },
    Rebuild: ({ client }) => client.league(SLUG).rebuild(),
    Audit: (service) => service.audit(SLUG),
  };
  for (const [work, job] of Object.entries(jobs))
    await scaling({ report, stores, sizes, of: 'events' }, work, job);
  await verification(run, archiveOf, events);
  await restoring(run, stores, sizes);
}
