// A steady load on each store, to see that memory stays flat. docs/reliability.md describes it.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { postgresPrograms, startPostgres } from '../../scripts/postgres.js';
import { chance } from './chance.js';
import { Crowd } from './crowd.js';
import { examine } from './findings.js';
import { failAfter, program, whole } from './flags.js';
import { Instance, playersFile } from './instance.js';

const MIB = 2 ** 20;
const CLIENTS = 24;
const SAMPLES = 300;
/** From the second fifth of the run to the last. The first is for warming up. */
const MOST_GROWTH_MIB = { resident: 25, heap: 8 };
const MOST_WAL_MIB = 160;

const { seconds, rate, seed } = program('npm run soak --')
  .option('--seconds <n>', 'how long', whole, 600)
  .option('--rate <n>', 'commands a second on each store, at most', whole, 100)
  .option('--seed <n>', "of the clients' moves", whole, 1)
  .parse()
  .opts();

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sizeOf = (path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Reads, downloads, refusals, and streams that are dropped: whatever might leave something behind. */
async function browse(instance, crowd, isOver) {
  const luck = chance(seed, 'visitor');
  while (!isOver()) {
    const { path, key, receipts } = luck.pick(crowd.leagues);
    const { position } = receipts.at(-1);
    const stream = await fetch(`${instance.url}${path}/events/stream`, {
      headers: { authorization: `Bearer ${key}` },
    });
    await instance.ask('GET', `${path}/leaderboard`, { key });
    await instance.ask('GET', `${path}/events?after=${luck.between(0, position)}`, { key });
    await instance.ask('GET', `${path}/export?format=csv&at=${luck.between(1, position)}`, { key });
    await instance.send('GET', `${path}/players`, { key: `wrong-${position}` });
    await setTimeout(500);
    await stream.body.cancel();
  }
}

async function soak(name, env) {
  const instance = new Instance(env);
  // Making a store takes more memory than serving one.
  await (await instance.start()).stop();
  const startMs = performance.now();
  await instance.start();
  const startSeconds = (performance.now() - startMs) / 1000;

  const crowd = new Crowd([instance], { seed, pauseMs: (1000 * CLIENTS) / rate });
  await crowd.start({ leagues: 3, clients: CLIENTS });
  for (const { path, receipts } of crowd.leagues) {
    receipts.push((await instance.ask('POST', `${path}/imports`, { body: playersFile(300) })).receipt);
  }
  const samples = [];
  const browsing = browse(instance, crowd, () => samples.length === SAMPLES).catch(({ message }) =>
    crowd.problems.push(message),
  );
  const wal = join(env.PLAYLEDGER_DATA, 'postgres/pg_wal');
  for (const beginMs = performance.now(); samples.length < SAMPLES;) {
    await setTimeout(
      Math.max(0, beginMs + ((samples.length + 1) * seconds * 1000) / SAMPLES - performance.now()),
    );
    samples.push({
      resident: (await instance.metric('process_resident_memory_bytes')) / MIB,
      heap: (await instance.metric('nodejs_heap_size_used_bytes')) / MIB,
      wal: env.DATABASE_URL
        ? 0
        : readdirSync(wal).reduce((sum, file) => sum + sizeOf(join(wal, file)), 0) / MIB,
    });
  }
  await Promise.all([crowd.stop(), browsing]);
  const { problems } = await examine(instance, crowd.leagues);
  await instance.stop();
  return {
    name,
    startSeconds,
    samples,
    commands: crowd.acknowledged,
    problems: [...crowd.problems, ...problems],
  };
}

function judge({ name, startSeconds, samples, commands, problems }) {
  const series = (figure) => samples.map((sample) => Math.round(sample[figure]));
  const fifths = (figure) =>
    [0, 1, 2, 3, 4].map((at) => series(figure).splice((at * SAMPLES) / 5, SAMPLES / 5));
  // The heap rises and falls with each collection, so its lowest point is what stays.
  const levels = {
    resident: fifths('resident').map(median),
    heap: fifths('heap').map((part) => Math.min(...part)),
  };
  console.log(`${name} store: started in ${startSeconds.toFixed(1)} s, ${commands} commands in ${seconds} s`);
  for (const [figure, level] of Object.entries(levels)) {
    console.log(`  ${figure} MiB in each fifth: ${level.join(', ')}; at most ${Math.max(...series(figure))}`);
    if (level[4] - level[1] > MOST_GROWTH_MIB[figure])
      problems.push(`${figure} grew by ${level[4] - level[1]} MiB.`);
  }
  const wal = Math.max(...series('wal'));
  if (wal > 0) console.log(`  write-ahead log: at most ${wal} MiB`);
  if (wal > MOST_WAL_MIB) problems.push(`The write-ahead log passed ${MOST_WAL_MIB} MiB.`);
  for (const problem of problems) console.log(`  PROBLEM: ${problem}`);
  return problems.length === 0;
}

failAfter(seconds + 600);
const scratch = mkdtempSync(join(tmpdir(), 'playledger-soak-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
const postgres = postgresPrograms() && (await startPostgres());
if (!postgres) console.log("PostgreSQL's programs are missing, so only the embedded store is soaked.");

const results = await Promise.all([
  soak('embedded', { PLAYLEDGER_DATA: join(scratch, 'embedded') }),
  ...(postgres
    ? [soak('server', { PLAYLEDGER_DATA: join(scratch, 'server'), DATABASE_URL: postgres.url })]
    : []),
]);
await postgres?.remove();
const passed = results.map(judge).every(Boolean);
console.log(passed ? 'PASSED: memory stays flat.' : 'FAILED');
process.exit(passed ? 0 : 1);
