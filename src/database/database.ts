import { isNativeError } from 'node:util/types';
import type pg from 'pg';
import { DataSource, type Repository } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { withLibpqSslModes } from './database-url.js';
import type { EmbeddedStore } from './embedded.js';
import { classify } from './errors.js';
import { migrate, MIGRATION_OPTIONS } from './migrate.js';
import { Pool } from './pool.js';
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

function explained(cause: unknown): Error {
  if (cause instanceof DatabaseSettingError) return cause;
  const reason = (isNativeError(cause) && cause.message) || 'no connection';
  return new Error(`Cannot reach the database (${reason}). Check DATABASE_URL.`, { cause });
}

/** A PostgreSQL server or the embedded store. The same SQL runs on both. */
export class Database implements Sql {
  private readonly tables = new Map<EntityClass, Table<object>>();
  private readonly dataSource: DataSource;
  private readonly pool: Pool;

  private constructor(
    { databaseUrl, poolSize }: StoreAddress,
    entities: EntityClass[],
    private readonly embedded?: EmbeddedStore,
  ) {
    this.pool = new Pool(() => (this.dataSource.driver as PostgresDriver).master as pg.Pool, embedded);
    this.dataSource = new DataSource({
      type: 'postgres',
      url: databaseUrl && withLibpqSslModes(databaseUrl),
      applicationName: 'playledger',
      poolSize: embedded ? 1 : poolSize,
      installExtensions: false,
      entities,
      ...MIGRATION_OPTIONS,
      extra: this.pool.config,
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
        throw explained(cause);
      });
      await migrate(database.dataSource);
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
    return this.pool.lend((connection) => connection.query(text, values, options));
  }

  /** A plain read through TypeORM, whose failures mean what a statement's do. Never inside a transaction. */
  async read<Row extends object, T>(
    entity: EntityClass<Row>,
    work: (rows: Repository<Row>) => Promise<T>,
  ): Promise<T> {
    try {
      this.crash?.throwIfAborted();
      return await work(this.dataSource.getRepository(entity));
    } catch (error) {
      throw classify(error);
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>, options?: TransactionOptions): Promise<T> {
    return this.pool.lend((connection) => inTransaction(connection, work, options));
  }

  async close(): Promise<void> {
    if (this.dataSource.isInitialized) await this.dataSource.destroy();
    await this.embedded?.close();
  }
}
