import { afterAll, beforeAll } from '@jest/globals';
import { type KeyRole, type LeagueClient, type NewLeague, Playledger } from '../../src/client/index.js';
import { Database } from '../../src/database/database.js';
import { readSettings, type Service, type ServiceOptions, startService } from '../../src/server.js';
import { TestClock, TestSeedSource } from './providers.js';
import { createStore, ON_SERVER, type TestStore } from './store.js';

export { createStore, ON_SERVER, type TestStore };

export const ADMIN_KEY = 'the-admin-key-of-the-tests';

export interface Sent {
  /** The admin's by default; `null` for none. */
  key?: string | null;
  json?: unknown;
  body?: string | Uint8Array;
  headers?: Record<string, string>;
}

let leaguesMade = 0;

/** The whole service, in this process, on real HTTP and a real database. */
export class TestService {
  modules: ServiceOptions['modules'];
  store!: TestStore;
  service!: Service;
  private readonly others: TestService[] = [];

  constructor(
    private readonly env: Record<string, string> = {},
    readonly clock = new TestClock(),
    readonly seedSource = new TestSeedSource(),
    public games?: ServiceOptions['games'],
  ) {}

  get url() {
    return this.service.url;
  }

  get settings() {
    const defaults = { PORT: '0', PLAYLEDGER_ADMIN_KEY: ADMIN_KEY, PLAYLEDGER_LOG_LEVEL: 'error' };
    return readSettings({ ...defaults, ...this.store.env, ...this.env });
  }

  async start(store?: TestStore) {
    this.store = store ?? this.store ?? (await createStore());
    const { clock, seedSource, games, modules } = this;
    this.service = await startService(this.settings, { clock, seedSource, games, modules });
    return this;
  }

  async stop() {
    await Promise.all(this.others.splice(0).map((other) => other.stop()));
    await this.service?.close();
  }

  /** It comes back on another port: make clients anew. */
  async restart() {
    await this.stop();
    await this.start();
  }

  async remove() {
    await this.stop();
    await this.store?.remove();
  }

  /** A second instance on the same server database. An embedded store allows only one, and gives this one. */
  async anotherInstance() {
    if (!this.store.env.DATABASE_URL) return this;
    const other = await new TestService(this.env, this.clock, this.seedSource, this.games).start(this.store);
    this.others.push(other);
    return other;
  }

  /** A client that never retries, so that no failure is hidden. */
  client(key: string | null = ADMIN_KEY) {
    return new Playledger({ url: this.url, key: key ?? undefined, retries: 0 });
  }

  /** A league of the test's own, as the admin. */
  async newLeague(settings: Partial<NewLeague> = {}) {
    const { slug } = await this.client().createLeague({ slug: `league-${++leaguesMade}`, ...settings });
    return this.client().league(slug);
  }

  /** The same league, with a new key of that role. */
  async as(league: LeagueClient, role: KeyRole, playerId?: string) {
    const { key } = await league.issueKey({ role, playerId });
    return this.client(key).league(league.slug);
  }

  /** Plain HTTP. `body` is the answer's JSON, if it is JSON. */
  async request(method: string, path: string, { key = ADMIN_KEY, json, body, headers }: Sent = {}) {
    const response = await fetch(this.url + path, {
      method,
      body: json === undefined ? body : JSON.stringify(json),
      headers: { ...(key !== null && { authorization: `Bearer ${key}` }), ...headers },
    });
    const text = await response.text();
    const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** SQL behind the service's back. */
  sql(text: string, values?: unknown[]) {
    return this.service.app.get(Database).query<Record<string, never>>(text, values);
  }

  async leagueId(league: { slug: string }): Promise<number> {
    const [row] = await this.sql('SELECT league_id FROM slugs WHERE slug = $1', [league.slug]);
    return row!.league_id!;
  }
}

/** One service for a test file. Give each test its own league. */
export function useService(env?: Record<string, string>) {
  const service = new TestService(env);
  beforeAll(() => service.start());
  afterAll(() => service.remove());
  return service;
}
