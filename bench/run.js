// npm run bench [-- SECTION… --rounds N --seconds N]. docs/performance.md gives the method.
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { startPostgres } from '../scripts/postgres.js';
import { Report } from './report.js';

/** Each is a file here, whose export of the same name, in camel case, runs it. */
const SECTIONS =
  'throughput storage files history ranks ratings scores scores-at-scale contests own-games webhooks tables hall idle aged overdue flood memory'.split(
    ' ',
  );

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, seconds: { type: 'string', default: '4' } },
  allowPositionals: true,
});
const effort = { rounds: Number(values.rounds), seconds: Number(values.seconds) };
if (positionals.some((name) => !SECTIONS.includes(name)) || !(effort.rounds >= 1 && effort.seconds > 0)) {
  console.error(`Usage: npm run bench -- [${SECTIONS.join('] [')}] [--rounds N] [--seconds N]`);
  process.exit(2);
}

/** Each section gets a server of its own, so that none inherits another's vacuuming. */
async function runSection(section, report) {
  const postgres = await startPostgres();
  const scratch = await mkdtemp(join(tmpdir(), 'playledger-bench-'));
  let databases = 0;
  const newDatabase = async () => {
    const name = `bench_${++databases}`;
    const client = new pg.Client(postgres.url);
    await client.connect();
    await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
    return { DATABASE_URL: new URL(`/${name}`, postgres.url).href, PLAYLEDGER_DATA: scratch };
  };
  try {
    await section({ report, newDatabase, scratch, ...effort });
  } finally {
    await postgres.remove();
    await rm(scratch, { recursive: true, force: true });
  }
}

const memoryGiB = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} × ${cpus()[0].model}, ${memoryGiB} GiB, Node ${process.version}\n`);
const report = new Report();
for (const name of positionals.length > 0 ? positionals : SECTIONS)
  await runSection(
    (await import(`./${name}.js`))[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())],
    report,
  );
console.log(`\nEvery audit passed. Targets missed: ${report.missed}.`);
process.exitCode = report.missed > 0 ? 1 : 0;
