import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { isNativeError } from 'node:util/types';
import type pg from 'pg';
import { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { MIGRATIONS } from '../../migrations/index.js';
import { COLUMN_TYPES } from './column-types.js';
import type { EmbeddedStore } from './embedded.js';
import { classify, sqlStateOf } from './errors.js';
import { migrate } from './migrate.js';
import type { QueryOptions, Sql } from './sql.js';
import { type EntityClass, Table } from './table.js';

export interface StoreAddress {
  databaseUrl?: string;
  dataFolder: string;
  poolSize: number;
  /** Called as soon as this process has the data folder to itself. */
  onLocked?: () => void;
}

export interface TransactionOptions {
  /** Every statement sees the same committed state. */
  snapshot?: boolean;
  /** No time-outs, for work that grows with the league and holds no live league's head. */
  patient?: boolean;
}

/** A frozen instance loses the head after the idle time-out, well before those who wait for it give up. */
const TIMEOUTS_MS = {
  idle_in_transaction_session_timeout: 5_000,
  lock_timeout: 10_000,
  statement_timeout: 30_000,
};
const SILENT_DATABASE_MS = TIMEOUTS_MS.statement_timeout + 5_000;
const CONNECT_TIMEOUT_MS = 10_000;

function timeouts(scope: 'LOCAL' | 'SESSION', patient = false): string {
  return Object.entries(TIMEOUTS_MS)
    .map(([name, ms]) => `SET ${scope} ${name} = ${patient ? 0 : ms};`)
    .join(' ');
}

// A kept plan may have been made while a table was empty, and would go on scanning it once it is not.
const SESSION_SETTINGS = `SET enable_seqscan = off; SET jit = off; ${timeouts('SESSION')}`;

/** The connection to a PostgreSQL server or to the embedded store. The same SQL runs on both. */
export class Database implements Sql {
  /** Connections that reach PostgreSQL itself. Behind a pooler, a session keeps no settings and no plans. */
  private readonly direct = new WeakSet<pg.ClientBase>();
  private readonly statementNames = new Map<string, string>();
  private readonly tables = new Map<EntityClass, Table<object>>();
  private readonly dataSource: DataSource;

  private constructor(
    address: StoreAddress,
    entities: EntityClass[],
    private readonly embedded?: EmbeddedStore,
  ) {
    const pool = embedded
      ? Object.assign({ idleTimeoutMillis: 0 }, embedded.poolConfig)
      : { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true, idleTimeoutMillis: 60_000 };
    this.dataSource = new DataSource({
      type: 'postgres',
      url: address.databaseUrl,
      applicationName: 'playledger',
      poolSize: embedded ? 1 : address.poolSize,
      installExtensions: false,
      entities,
      migrations: MIGRATIONS,
      extra: {
        ...pool,
        types: COLUMN_TYPES,
        onConnect: (client: pg.ClientBase) => this.prepareSession(client),
      },
    });
  }

  /** Connects and migrates. */
  static async open(address: StoreAddress, entities: EntityClass[]): Promise<Database> {
    const embedded = address.databaseUrl
      ? undefined
      : await (await import('./embedded.js')).openEmbedded(address.dataFolder, address.onLocked);
    const database = new Database(address, entities, embedded);
    try {
      await database.dataSource.initialize().catch((cause: unknown) => {
        const reason = (isNativeError(cause) && cause.message) || 'no connection';
        throw new Error(`Cannot reach the database (${reason}). Check DATABASE_URL.`, { cause });
      });
      await migrate(database.dataSource, timeouts('LOCAL', true));
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  }

  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  /** Only the embedded store can crash for good: a server is waited for. */
  get crash(): AbortSignal | undefined {
    return this.embedded?.crash;
  }

  table<Row extends object>(entity: EntityClass<Row>): Table<Row> {
    let table = this.tables.get(entity);
    if (!table) this.tables.set(entity, (table = new Table(this.dataSource.getMetadata(entity))));
    return table as unknown as Table<Row>;
  }

  query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]> {
    return this.withConnection((sql) => sql.query(text, values, options));
  }

  transaction<T>(work: (sql: Sql) => Promise<T>, { snapshot, patient }: TransactionOptions = {}): Promise<T> {
    // A time-out would end the embedded store's only session, and there is no other instance to protect.
    const limits = this.embedded ? '' : timeouts('LOCAL', patient);
    return this.withConnection(async (sql) => {
      await sql.query(`BEGIN${snapshot ? ' ISOLATION LEVEL REPEATABLE READ' : ''}; ${limits}`);
      try {
        const result = await work(sql);
        await sql.query('COMMIT');
        return result;
      } catch (error) {
        await sql.query('ROLLBACK').catch(() => undefined);
        throw error;
      }
    }, patient);
  }

  async close(): Promise<void> {
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
    await this.embedded?.close();
  }

  private async prepareSession(client: pg.ClientBase): Promise<void> {
    // A connection that dies between two statements emits this; the next statement reports it.
    client.on('error', () => undefined);
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    if (!this.embedded && rows[0]?.pid !== (client as { processID?: number }).processID) return;
    this.direct.add(client);
    await client.query(this.embedded ? 'SET enable_seqscan = off' : SESSION_SETTINGS);
  }

  private async withConnection<T>(work: (sql: Sql) => Promise<T>, patient = false): Promise<T> {
    if (this.crash?.aborted) throw classify(this.crash.reason);
    const pool = (this.dataSource.driver as PostgresDriver).master as pg.Pool;
    const client = await pool.connect().catch((cause: unknown) => {
      throw classify(new Error('No connection to the database.', { cause }));
    });
    const connection: { lost?: unknown } = {};
    const query = async <Row>(
      text: string,
      values?: readonly unknown[],
      options?: QueryOptions,
    ): Promise<Row[]> => {
      const name = options?.prepared && this.direct.has(client) ? this.nameOf(text) : undefined;
      const query_timeout = patient || this.embedded ? undefined : SILENT_DATABASE_MS;
      try {
        if (connection.lost) throw new Error('The connection was lost.', { cause: connection.lost });
        // The embedded store answers without a turn of the event loop, and a long job would starve all else.
        if (this.embedded) await setImmediate();
        return (await client.query({ name, text, values, query_timeout } as pg.QueryConfig)).rows as Row[];
      } catch (error) {
        if (sqlStateOf(error) === undefined || (error as pg.DatabaseError).severity !== 'ERROR')
          connection.lost = error;
        throw classify(error);
      }
    };
    try {
      return await work({ query });
    } finally {
      client.release(connection.lost !== undefined && !this.embedded);
    }
  }

  private nameOf(text: string): string {
    let name = this.statementNames.get(text);
    if (name === undefined) this.statementNames.set(text, (name = hash('sha1', text)));
    return name;
  }
}
