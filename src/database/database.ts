import { isNativeError } from 'node:util/types';
import type pg from 'pg';
import { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { type Admission, EmbeddedAdmission, type Priority, serverAdmission } from './admission.js';
import type { Connection } from './connection.js';
import { type ServerConnection, serverConnectionOf } from './database-url.js';
import type { EmbeddedStore } from './embedded.js';
import { sqlStateOf } from './errors.js';
import { migrate, MIGRATION_OPTIONS } from './migrate.js';
import { type Cache, Pool } from './pool.js';
import { removeSpentFiles, rewriteTable } from './scrub.js';
import { DatabaseSettingError } from './session.js';
import type { QueryOptions, Sql } from './sql.js';
import { type EntityClass, Table } from './table.js';
import { inTransaction, type TransactionOptions } from './transaction.js';

export interface StoreAddress {
  databaseUrl?: string;
  dataFolder: string;
  poolSize: number;
  /** Called as soon as this process has the data folder to itself. */
  onLocked?: () => void;
}

const TLS_ADVICE =
  ' The connection needs TLS with a valid certificate (sslmode=verify-full, the default for another host).' +
  ' Add sslrootcert=FILE for your own authority, or sslmode=disable for plain text on a network that you trust.';

function explained(cause: unknown, server?: ServerConnection): Error {
  if (cause instanceof DatabaseSettingError) return cause;
  const reason = (isNativeError(cause) && cause.message) || 'no connection';
  const mayBeTls = server?.sslMode === 'verify-full' && sqlStateOf(cause) === undefined;
  return new Error(
    `Cannot reach the database (${reason}). Check DATABASE_URL.${mayBeTls ? TLS_ADVICE : ''}`,
    { cause },
  );
}

interface Parts {
  dataSource: DataSource;
  pool: Pool;
  poolSize: number;
  admission: Admission;
  embedded?: EmbeddedStore;
}

function partsOf(
  { poolSize }: StoreAddress,
  entities: EntityClass[],
  server?: ServerConnection,
  embedded?: EmbeddedStore,
): Parts {
  const pool = new Pool(() => (dataSource.driver as PostgresDriver).master as pg.Pool, embedded);
  const dataSource: DataSource = new DataSource({
    type: 'postgres',
    url: server?.url,
    applicationName: 'playledger',
    poolSize: embedded ? 1 : poolSize,
    installExtensions: false,
    entities,
    ...MIGRATION_OPTIONS,
    extra: { ...pool.config, ...server?.poolConfig },
  });
  return {
    dataSource,
    pool,
    poolSize,
    embedded,
    admission: embedded ? new EmbeddedAdmission() : serverAdmission(poolSize),
  };
}

/** A PostgreSQL server or the embedded store. The same SQL runs on both. */
export class Database implements Sql {
  /** The same database, for what goes before everything else. */
  readonly forWrites: Database;
  private readonly tables = new Map<EntityClass, Table<object>>();

  private constructor(
    private readonly parts: Parts,
    private readonly priority: Priority = 'other',
  ) {
    this.forWrites = priority === 'write' ? this : new Database(parts, 'write');
  }

  /** Connects and migrates. */
  static async open(address: StoreAddress, entities: EntityClass[]): Promise<Database> {
    const server = address.databaseUrl ? serverConnectionOf(address.databaseUrl) : undefined;
    const embedded = server
      ? undefined
      : await (await import('./embedded.js')).openEmbedded(address.dataFolder, address.onLocked);
    const parts = partsOf(address, entities, server, embedded);
    const database = new Database(parts);
    try {
      await parts.dataSource.initialize().catch((cause: unknown) => {
        throw explained(cause, server);
      });
      await migrate(parts.dataSource);
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
  }

  get dataSource(): DataSource {
    return this.parts.dataSource;
  }

  get poolSize(): number {
    return this.parts.poolSize;
  }

  get isEmbedded(): boolean {
    return this.parts.embedded !== undefined;
  }

  /** Only the embedded store can crash for good: a server is waited for. */
  get crash(): AbortSignal | undefined {
    return this.parts.embedded?.crash;
  }

  /** A replica that lagged, or a restored database, has another history under the same ids and positions. */
  clearWhenReplaced(...caches: Cache[]): void {
    this.parts.pool.caches.push(...caches);
  }

  /** Frees what those caches hold of a league that is gone. Its id is never used again. */
  forgetLeague(leagueId: number): void {
    const isItsKey = new RegExp(`^${leagueId}(?![\\w-])`);
    for (const cache of this.parts.pool.caches)
      for (const key of [...(cache.keys?.() ?? [])]) if (isItsKey.test(String(key))) cache.delete?.(key);
  }

  table<Row extends object>(entity: EntityClass<Row>): Table<Row> {
    let table = this.tables.get(entity);
    if (!table) this.tables.set(entity, (table = new Table(this.parts.dataSource.getMetadata(entity))));
    return table as unknown as Table<Row>;
  }

  query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]> {
    return this.lend((connection) => connection.query(text, values, options));
  }

  transaction<T>(work: (sql: Sql) => Promise<T>, options?: TransactionOptions): Promise<T> {
    return this.lend((connection) => inTransaction(connection, work, options));
  }

  /** Takes the deleted rows of these tables out of the embedded store's files. Writes get their turn between tables. */
  async scrub(tables: readonly string[]): Promise<void> {
    const { embedded } = this.parts;
    if (!embedded) return;
    for (const table of tables) await rewriteTable(this, table);
    // It holds samples of the other tables' rows.
    await this.query('VACUUM FULL pg_statistic');
    await this.lend((connection) => removeSpentFiles(connection, embedded.path));
  }

  async close(): Promise<void> {
    const { dataSource, embedded } = this.parts;
    if (dataSource.isInitialized) await dataSource.destroy();
    await embedded?.close();
  }

  private lend<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.parts.admission.during(this.priority, () => this.parts.pool.lend(work));
  }
}
