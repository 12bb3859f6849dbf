import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PeriodicJob } from './periodic-job.js';
import { Projections } from './projection.js';
import { Clock } from './providers.js';

const HOUR_MS = 60 * 60 * 1000;
const IDEMPOTENCY_LIFE_MS = 24 * HOUR_MS;
const WAL_BYTES_BETWEEN_CHECKPOINTS = 32 * 2 ** 20;
/** A change this large makes the planner's statistics wrong at once. */
export const MANY_ROWS = 1_000;

/**
 * Read from the catalog, which outlasts a stop and a crash. `relpages` is a table's size when it was last tended, and
 * after a FREEZE the age of `relfrozenxid` counts the writes since. A small table is left alone: statistics that call
 * it empty are worse than none.
 */
const TABLES = `
  SELECT relname AS name,
    pages > relpages * 1.25 OR NOT EXISTS (SELECT FROM pg_statistic WHERE starelid = pg_class.oid) AND reltuples <> 0 AS "hasGrown",
    age(relfrozenxid) > 2000 + reltuples / 10 AS "isWorn"
  FROM pg_class, LATERAL (SELECT pg_relation_size(oid) / current_setting('block_size')::integer AS pages) size
  WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND oid >= 16384 AND pages >= 8`;

/** Expires idempotency records, and does for the embedded store what a server's background processes do. */
@Injectable()
export class Maintenance implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly expiry = new PeriodicJob('IdempotencyExpiry', HOUR_MS, () =>
    this.expireIdempotencyRecords(),
  );
  private readonly vacuum = new PeriodicJob('Vacuum', 5_000, () => this.vacuumIfDue());
  private readonly checkpoint = new PeriodicJob('Checkpoint', 2_000, () => this.checkpointIfDue());

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  /** Before the first request, and before a job such as a backup, so that neither runs without statistics. */
  async onApplicationBootstrap(): Promise<void> {
    this.expiry.start(10_000);
    if (!this.database.isEmbedded) return;
    await this.vacuum.startNow();
    this.checkpoint.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.expiry.stop(), this.vacuum.stop(), this.checkpoint.stop()]);
  }

  async expireIdempotencyRecords(): Promise<void> {
    const expired = new Date(this.clock.nowMs() - IDEMPOTENCY_LIFE_MS).toISOString();
    await this.database.transaction(
      (sql) => sql.query('DELETE FROM idempotency_records WHERE stored_at < $1', [expired]),
      { patient: true },
    );
  }

  /** After an import, a rebuild or a restore. The work is done by then, so a failure here is no failure of it. */
  async afterBulkWrite(): Promise<void> {
    const views = this.projections.all.map(({ entity }) => this.database.table(entity).name).join(', ');
    const statements = this.database.isEmbedded
      ? ['ANALYZE events, texts', `VACUUM (FREEZE, ANALYZE) ${views}`]
      : [`ANALYZE (SKIP_LOCKED) events, texts, ${views}`];
    for (const statement of statements) await this.database.query(statement).catch(() => undefined);
  }

  /** A statement for each table, so that moves get their turn in between. */
  private async vacuumIfDue(): Promise<void> {
    const growingViews = this.projections.all.filter(({ onConflict }) => onConflict === 'fail');
    const onlyGrow = ['events', ...growingViews.map(({ entity }) => this.database.table(entity).name)];
    const tables = await this.database.query<{ name: string; hasGrown: boolean; isWorn: boolean }>(TABLES);
    for (const { name, hasGrown, isWorn } of tables) {
      if (onlyGrow.includes(name)) {
        if (hasGrown) await this.database.query(`ANALYZE "${name}"`);
      } else if (hasGrown || isWorn) await this.database.query(`VACUUM (FREEZE, ANALYZE) "${name}"`);
    }
  }

  /** Nothing else ever shortens the embedded store's write-ahead log, and a start after a crash replays all of it. */
  private async checkpointIfDue(): Promise<void> {
    const due = await this.database.query(
      `SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > ${WAL_BYTES_BETWEEN_CHECKPOINTS}`,
    );
    if (due.length > 0) await this.database.query('CHECKPOINT');
  }
}
