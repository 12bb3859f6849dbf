import { isNativeError } from 'node:util/types';
import type pg from 'pg';
import { DataSource, type Repository } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { type Admission, EmbeddedAdmission, type Priority, ServerAdmission } from './admission.js';
import type { Connection } from './connection.js';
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

interface Parts {
  dataSource: DataSource;
  pool: Pool;
  poolSize: number;
  admission: Admission;
  embedded?: EmbeddedStore;
}

function partsOf(
  { databaseUrl, poolSize }: StoreAddress,
  entities: EntityClass[],
  embedded?: EmbeddedStore,
): Parts {
  const pool = new Pool(() => (dataSource.driver as PostgresDriver).master as pg.Pool, embedded);
  const dataSource: DataSource = new DataSource({
    type: 'postgres',
    url: databaseUrl && withLibpqSslModes(databaseUrl),
    applicationName: 'playledger',
    poolSize: embedded ? 1 : poolSize,
    installExtensions: false,
    entities,
    ...MIGRATION_OPTIONS,
    extra: pool.config,
  });
  return {
    dataSource,
    pool,
    poolSize,
    embedded,
    admission: embedded ? new EmbeddedAdmission() : new ServerAdmission(poolSize),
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
    const embedded = address.databaseUrl
      ? undefined
      : await (await import('./embedded.js')).openEmbedded(address.dataFolder, address.onLocked);
    const parts = partsOf(address, entities, embedded);
    const database = new Database(parts);
    try {
      await parts.dataSource.initialize().catch((cause: unknown) => {
        throw explained(cause);
      });
      await migrate(parts.dataSource);
    } catch (error) {
      await database.close();
      throw error;
    }
    return database;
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

  table<Row extends object>(entity: EntityClass<Row>): Table<Row> {
    let table = this.tables.get(entity);
    if (!table) this.tables.set(entity, (table = new Table(this.parts.dataSource.getMetadata(entity))));
    return table as unknown as Table<Row>;
  }

  query<Row>(text: string, values?: readonly unknown[], options?: QueryOptions): Promise<Row[]> {
    return this.lend((connection) => connection.query(text, values, options));
  }

  /** A plain read through TypeORM, whose failures mean what a statement's do. Never inside a transaction. */
  async read<Row extends object, T>(
    entity: EntityClass<Row>,
    work: (rows: Repository<Row>) => Promise<T>,
  ): Promise<T> {
    try {
      return await this.parts.admission.during(this.priority, () => {
        this.crash?.throwIfAborted();
        return work(this.parts.dataSource.getRepository(entity));
      });
    } catch (error) {
      throw classify(error);
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>, options?: TransactionOptions): Promise<T> {
    return this.lend((connection) => inTransaction(connection, work, options));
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
