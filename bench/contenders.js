import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import { everyItem, Playledger, randomHex } from '../dist/src/client/index.js';
import { postmastersOf, processorMs } from './processor-time.js';
import { median, timedMs } from './report.js';

export const PROGRAM = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));
export const ADMIN_KEY = randomHex();
const STARTING_POINTS = 1_000_000;

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** A server in a process of its own, which prints its address once it listens. */
export class Server {
  /** It is killed if the section ends first. */
  adopt(child) {
    running.add((this.child = child));
    return this;
  }

  async launch(args, env) {
    const startMs = performance.now();
    this.adopt(
      spawn(process.execPath, args, {
        env: { ...process.env, ...env },
        stdio: ['ignore', 'pipe', 'inherit'],
      }),
    );
    for await (const line of createInterface(this.child.stdout)) {
      if ((this.url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
    }
    if (!this.url) throw new Error(`${args.join(' ')} did not start.`);
    this.child.stdout.resume();
    this.startMs = performance.now() - startMs;
    this.postmasters = env?.DATABASE_URL ? await postmastersOf(env.DATABASE_URL) : [];
    return this;
  }

  /** Adds to the `{ value, requests }` of `work` the processor time that this server and its PostgreSQL took. */
  async metered(work) {
    const used = () => processorMs([this.child.pid], this.postmasters);
    const before = used();
    const sample = await work();
    const [ownMs, databaseMs] = used().map((ms, index) => ms - before[index]);
    return { ...sample, ownMs, databaseMs, hasDatabase: this.postmasters.length > 0 };
  }

  /** The median milliseconds of so many requests, sent one at a time. */
  timeRequests(requests, send) {
    return this.metered(async () => {
      const times = [];
      for (let nth = 0; nth < requests; nth++) times.push(await timedMs(() => send(nth)));
      return { value: median(times), requests };
    });
  }

  /** In seconds. */
  timeJob(job) {
    return this.metered(async () => ({ value: (await timedMs(job)) / 1000, requests: 1 }));
  }

  /** The most memory that it has had resident. Linux only. */
  get peakMiB() {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.child.pid}/status`, 'utf8'))[1]) / 1024;
  }

  async stop() {
    this.child.kill('SIGTERM');
    await once(this.child, 'exit');
    running.delete(this.child);
  }
}

export class Service extends Server {
  /** `store` is DATABASE_URL or PLAYLEDGER_DATA. Rate limits are counted, but set out of reach. */
  static start(store) {
    const env = {
      PLAYLEDGER_ADMIN_KEY: ADMIN_KEY,
      PLAYLEDGER_RATE_LIMIT: '1000000',
      PLAYLEDGER_LOG_LEVEL: 'error',
    };
    return new Service().launch([PROGRAM, 'serve', '--host', '127.0.0.1', '--port', '0'], {
      DATABASE_URL: '',
      ...env,
      ...store,
    });
  }

  get client() {
    return new Playledger({ url: this.url, key: ADMIN_KEY, retries: 0 });
  }

  /** A new league, and a key for each of its players. */
  async newLeague(slug, players) {
    await this.client.createLeague({ slug, startingPoints: STARTING_POINTS });
    const league = this.client.league(slug);
    const seat = async (_, n) => {
      const { id } = await league.addPlayer(`Player ${n}`);
      return { slug, key: (await league.issueKey({ role: 'player', playerId: id })).key };
    };
    return pLimit(32).map(Array.from({ length: players }), seat);
  }

  async audit(slug) {
    const { ok, problems } = await this.client.league(slug).audit();
    if (!ok) throw new Error(`The audit of ${slug} failed: ${JSON.stringify(problems[0])}`);
  }

  async auditAll() {
    for await (const { slug } of everyItem((paging) => this.client.leagues(paging))) await this.audit(slug);
  }
}

export class Baseline extends Server {
  static start(name, store) {
    return new Baseline().launch(
      [fileURLToPath(new URL('baselines/serve.js', import.meta.url)), name],
      store,
    );
  }

  static startUpsert(store) {
    return new Baseline().launch([fileURLToPath(new URL('baselines/upsert.js', import.meta.url))], store);
  }

  async newLeague(slug, players) {
    const body = JSON.stringify({ slug, players, startingPoints: STARTING_POINTS });
    const keys = await (await fetch(`${this.url}/leagues`, { method: 'POST', body })).json();
    return keys.map((key) => ({ slug, key }));
  }
}

/** A players.txt. */
export function playerFile(first, count, pointsOf) {
  const entry = (_, index) => `Player ${first + index}\n0 0 0 0 ${pointsOf(first + index)}\n`;
  return Buffer.from(Array.from({ length: count }, entry).join(''));
}
