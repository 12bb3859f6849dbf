// What processes have used of the processor, as Linux counts it in /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { query } from './query.js';

const TICK_MS = 10;
const PID_FILE = `SELECT pg_read_file('postmaster.pid') AS result`;

/** Nothing if the process has ended. The time of its ended children counts as its own. */
function statOf(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1).split(' ').map(Number);
    const ticks = fields.slice(11, 15).reduce((sum, part) => sum + part);
    return { pid: Number(pid), parent: fields[1], ms: ticks * TICK_MS };
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return [];
    throw error;
  }
}

/** For each list of process ids, the milliseconds that those processes and their children have used so far. */
export function processorMs(...families) {
  const all = readdirSync('/proc').filter(Number).flatMap(statOf);
  return families.map((pids) =>
    all
      .filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent))
      .reduce((sum, { ms }) => sum + ms, 0),
  );
}

/** The first process of this PostgreSQL server and, on Citus, that of each worker. */
export async function postmastersOf(url) {
  const files = await query(url, PID_FILE);
  if ((await query(url, `SELECT FROM pg_extension WHERE extname = 'citus'`)).length > 0)
    files.push(...(await query(url, `SELECT result FROM run_command_on_workers($$${PID_FILE}$$)`)));
  return files.map(({ result }) => parseInt(result));
}
