// The process in which run.js runs one section. It sends run.js each target that is missed.
import { query } from './query.js';
import { Report } from './report.js';

const { name, postgresUrl, scratch, small, rounds, seconds } = JSON.parse(process.argv[2]);

let databases = 0;
async function newDatabase() {
  const database = `bench_${++databases}`;
  await query(postgresUrl, `CREATE DATABASE ${database}`);
  return { DATABASE_URL: new URL(`/${database}`, postgresUrl).href, PLAYLEDGER_DATA: scratch };
}

const section = (await import(`./${name}.js`))[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];
await section({
  report: new Report({ isJudged: !small, onMiss: (row) => process.send(row) }),
  newDatabase,
  scratch,
  rounds,
  /** For a case whose round is long. */
  fewRounds: Math.min(rounds, 3),
  seconds,
  sized: (full, toy) => (small ? toy : full),
});
process.exit(0);
