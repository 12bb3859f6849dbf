import type pg from 'pg';
import { COLUMN_TYPES } from './column-types.js';
import { Connection, type SessionKind } from './connection.js';
import type { EmbeddedStore } from './embedded.js';
import { classify, isReadOnly } from './errors.js';
import { CONNECT_TIMEOUT_MS, identityOf, prepareEmbeddedSession, prepareServerSession } from './session.js';

/** What it holds of one league has a key that begins with that league's id. */
export interface Cache {
  clear(): void;
  keys?(): Iterable<unknown>;
  delete?(key: unknown): unknown;
}

/** Prepares every connection of node-postgres's pool, TypeORM's too, and lends them. */
export class Pool {
  /** The connections that may still be lent. */
  private sessions = new WeakMap<pg.ClientBase, SessionKind>();
  private identity?: string;
  /** They are cleared before a connection to another database is lent. */
  readonly caches: Cache[] = [];

  constructor(
    private readonly clients: () => pg.Pool,
    private readonly embedded?: EmbeddedStore,
  ) {}

  /** What node-postgres's pool must be made with. */
  get config(): object {
    const store = this.embedded
      ? { idleTimeoutMillis: 0, ...this.embedded.poolConfig }
      : { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true, idleTimeoutMillis: 60_000 };
    return { ...store, types: COLUMN_TYPES, onConnect: (client: pg.ClientBase) => this.prepare(client) };
  }

  async lend<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    if (this.embedded?.crash.aborted) throw classify(this.embedded.crash.reason);
    const [client, kind] = await this.take();
    const connection = new Connection(client, kind);
    try {
      return await work(connection);
    } finally {
      // After a failover all are on the old node, and only a new connection follows the address to the new one.
      if (isReadOnly(connection.lost)) this.sessions = new WeakMap();
      client.release(connection.lost !== undefined && !this.embedded);
    }
  }

  private async prepare(client: pg.ClientBase): Promise<void> {
    // A connection that dies between two statements emits this; the next statement reports it.
    client.on('error', () => undefined);
    if (this.embedded) await prepareEmbeddedSession(client);
    const kind = this.embedded ? 'embedded' : await prepareServerSession(client);
    if (!this.embedded) this.noteIdentity(await identityOf(client));
    this.sessions.set(client, kind);
  }

  private noteIdentity(identity?: string): void {
    if (identity !== this.identity) for (const cache of this.caches) cache.clear();
    this.identity = identity;
  }

  /** A read whose caller has hung up may ask after the service has stopped, when there is no pool any more. */
  private async connect(): Promise<pg.PoolClient> {
    try {
      return await this.clients().connect();
    } catch (cause) {
      throw classify(new Error('No connection to the database.', { cause }));
    }
  }

  private async take(): Promise<[pg.PoolClient, SessionKind]> {
    for (;;) {
      const client = await this.connect();
      const kind = this.sessions.get(client);
      if (kind) return [client, kind];
      client.release(true);
    }
  }
}
