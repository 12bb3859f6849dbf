// npm run bench [-- SECTION… --small --rounds N --seconds N]. docs/performance.md gives the method.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startPostgres } from '../scripts/postgres.js';

/** Each section is a file here, whose export of the same name, in camel case, runs it. */
const DEFAULT = 'throughput scores contests history files ratings seasons own-games webhooks'.split(' ');
const LONG =
  'hall idle overdue flood aged storage memory ranks scores-at-scale history-at-scale ratings-at-scale'.split(
    ' ',
  );
const CITUS = process.env.CITUS_URL ? ['citus'] : [];

const USAGE = `Usage: npm run bench -- [SECTION… | all] [--small] [--rounds N] [--seconds N]

  By default   ${DEFAULT.join(' ')}, and citus if CITUS_URL is set
  By name      ${LONG.join(' ')}
  --small      run the default sections at toy sizes, to see that they work
  --rounds     how often the contenders take turns (default: 5)
  --seconds    how long each turn lasts (default: 1.5)`;

function readArguments() {
  const { values, positionals } = parseArgs({
    options: { small: { type: 'boolean' }, rounds: { type: 'string' }, seconds: { type: 'string' } },
    allowPositionals: true,
  });
  const { small = false, rounds = small ? 2 : 5, seconds = small ? 0.2 : 1.5 } = values;
  const effort = { small, rounds: Number(rounds), seconds: Number(seconds) };
  if (!(Number.isInteger(effort.rounds) && effort.rounds >= 1 && effort.seconds > 0))
    throw new Error('--rounds takes a whole number and --seconds any number, both above 0.');

  const all = [...DEFAULT, ...CITUS, ...LONG];
  const named = positionals.flatMap((name) => (name === 'all' ? all : name));
  for (const name of named) {
    if (name === 'citus' && !all.includes(name)) throw new Error('Set CITUS_URL to run citus.');
    if (!all.includes(name)) throw new Error(`There is no section "${name}".`);
    if (small && LONG.includes(name)) throw new Error(`The section ${name} has no small size.`);
  }
  return { sections: named.length > 0 ? named : [...DEFAULT, ...CITUS], effort };
}

/** A section has its own process and PostgreSQL server, so neither its crash nor its vacuuming reaches the next. */
async function runSection(name, effort) {
  const postgres = await startPostgres();
  const scratch = await mkdtemp(join(tmpdir(), 'playledger-bench-'));
  try {
    const setting = JSON.stringify({ name, postgresUrl: postgres.url, scratch, ...effort });
    const child = fork(new URL('section.js', import.meta.url), [setting]);
    const missed = [];
    child.on('message', (row) => missed.push(row));
    const [status] = await once(child, 'close');
    return { missed, hasFailed: status !== 0 };
  } finally {
    await postgres.remove();
    await rm(scratch, { recursive: true, force: true });
  }
}

const secondsSince = (startMs) => Math.round((performance.now() - startMs) / 1000);

async function run({ sections, effort }) {
  const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${machine}, Node ${process.version}. ${effort.rounds} rounds of ${effort.seconds} s.`);
  const [missed, failed] = [[], []];
  for (const name of sections) {
    console.log(`\n### \`${name}\`\n`);
    const startMs = performance.now();
    const outcome = await runSection(name, effort);
    missed.push(...outcome.missed);
    if (outcome.hasFailed) failed.push(name);
    console.log(`\n\`${name}\` ${outcome.hasFailed ? 'FAILED after' : 'took'} ${secondsSince(startMs)} s.`);
  }
  console.log(`\nThe run took ${secondsSince(0)} s.`);
  console.log(failed.length > 0 ? `Sections that failed: ${failed.join(', ')}.` : 'Every audit passed.');
  console.log(effort.small ? 'Targets are not judged at toy sizes.' : `Targets missed: ${missed.length}.`);
  for (const row of missed) console.log(`- ${row}`);
  return missed.length + failed.length > 0 ? 1 : 0;
}

let plan;
try {
  plan = readArguments();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
process.exitCode = await run(plan);
