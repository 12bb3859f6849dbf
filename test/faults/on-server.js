import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { startPostgres } from '../../scripts/postgres.js';
import { startCuttingProxy } from './cutting-proxy.js';
import { allFrozen, Instance, killInstances } from './instance.js';
import { ordeal } from './ordeal.js';
import { until } from './waiting.js';
import { WEBHOOK_HOSTS } from './webhook.js';

/** Four times the service's idle time-out. */
const LONGEST_HOLD_MS = 20_000;
// A row that is locked or changed carries that transaction's id in xmax.
const HEAD_HELD_BY = `
  SELECT league_id, position FROM heads JOIN pg_stat_activity ON heads.xmax = backend_xid
  WHERE application_name = $1 AND state = 'idle in transaction'`;

async function freezeHolder(url, { child, name }) {
  const observer = new pg.Client(url);
  await observer.connect();
  const first = async (text, ...values) => (await observer.query(text, values)).rows[0];
  try {
    const held = await until(`${name} to hold a head`, async () => {
      child.kill('SIGSTOP');
      // What it has already sent, a COMMIT perhaps, must arrive first.
      await setTimeout(20);
      const head =
        (await first(HEAD_HELD_BY, name)) && (await setTimeout(200), await first(HEAD_HELD_BY, name));
      if (!head) child.kill('SIGCONT');
      return head;
    });
    await until(
      'a league to go on while the holder of its head is frozen',
      () => first('SELECT FROM heads WHERE league_id = $1 AND position > $2', held.league_id, held.position),
      { limitMs: LONGEST_HOLD_MS, pauseMs: 100 },
    );
  } finally {
    child.kill('SIGCONT');
    await observer.end();
  }
}

function deckOf(postgres, proxy, instances, restarts) {
  async function killed({ luck }) {
    const instance = luck.pick(instances);
    await instance.stop('SIGKILL');
    restarts.push(instance.start());
  }
  async function frozen({ luck }) {
    await freezeHolder(postgres.url, luck.pick(instances));
  }
  async function databaseStopped({ crowd }) {
    await postgres.stop('immediate');
    await crowd.waitOutDowntime();
    await postgres.start();
  }
  const cutWhileCommitting = () => proxy.cut('sent');
  const cutOnceCommitted = () => proxy.cut('answered');

  const cuts = [cutWhileCommitting, cutOnceCommitted];
  return [killed, frozen, allFrozen(instances), databaseStopped, ...cuts, ...cuts];
}

/** Two instances on one PostgreSQL server. */
export async function onServer({ root, ...plan }) {
  const postgres = await startPostgres();
  const proxy = await startCuttingProxy(postgres.port);
  const instances = ['first', 'second'].map((name) => {
    const DATABASE_URL = `postgres://postgres@127.0.0.1:${proxy.port}/postgres?application_name=${name}`;
    const env = { DATABASE_URL, PLAYLEDGER_DATA: join(postgres.folder, name), ...WEBHOOK_HOSTS };
    return Object.assign(new Instance(env, { root }), { name });
  });
  try {
    await Promise.all(instances.map((instance) => instance.start()));
    const restarts = [];
    const deck = deckOf(postgres, proxy, instances, restarts);
    // An instance that loses its database as it starts ends, and says so. So no fault is dealt during a start.
    const settle = () => Promise.all(restarts.splice(0));
    const report = await ordeal({ ...plan, instances, deck, settle });
    for (const { url, name, output } of instances) {
      if (!url) report.problems.push(`The ${name} instance ended by itself: ${output.slice(-2000)}`);
    }
    return report;
  } finally {
    await killInstances();
    proxy.close();
    await postgres.remove();
  }
}
