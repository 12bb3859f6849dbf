import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Database } from '../database/database.js';
import { BatchCommitted } from './committed.js';
import { Projections } from './projection.js';
import { Clock } from './providers.js';
import { Routine } from './routine.js';

const HOUR_MS = 60 * 60 * 1000;
const IDEMPOTENCY_LIFE_MS = 24 * HOUR_MS;
const COMMANDS_BETWEEN_VACUUMS = 20_000;
const WAL_BYTES_BETWEEN_CHECKPOINTS = 32 * 2 ** 20;
/** A change this large makes the planner's statistics wrong at once. */
export const MANY_ROWS = 1_000;

/** Expires idempotency records, and does for the embedded store what a server's background processes do. */
@Injectable()
@EventsHandler(BatchCommitted)
export class Upkeep implements IEventHandler<BatchCommitted>, OnApplicationBootstrap, OnModuleDestroy {
  private readonly expiry = new Routine('IdempotencyExpiry', HOUR_MS, () => this.expireIdempotencyRecords());
  private readonly vacuum = new Routine('Vacuum', 5_000, () => this.vacuumIfDue());
  private readonly checkpoint = new Routine('Checkpoint', 2_000, () => this.checkpointIfDue());
  private commandsSinceVacuum = 0;

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  onApplicationBootstrap(): void {
    this.expiry.start(10_000);
    if (!this.database.isEmbedded) return;
    this.vacuum.start();
    this.checkpoint.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.expiry.stop(), this.vacuum.stop(), this.checkpoint.stop()]);
  }

  handle({ commands }: BatchCommitted): void {
    this.commandsSinceVacuum += commands.length;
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
    this.commandsSinceVacuum += COMMANDS_BETWEEN_VACUUMS;
    const tables = this.projections.all.map(({ entity }) => this.database.table(entity).name);
    await this.database
      .query(`ANALYZE (SKIP_LOCKED) events, texts, ${tables.join(', ')}`)
      .catch(() => undefined);
  }

  private async vacuumIfDue(): Promise<void> {
    if (this.commandsSinceVacuum < COMMANDS_BETWEEN_VACUUMS) return;
    this.commandsSinceVacuum = 0;
    const changing = this.projections.all.filter(({ onConflict }) => onConflict !== 'fail');
    const views = changing.map(({ entity }) => this.database.table(entity).name);
    for (const table of ['heads', 'seeds', 'idempotency_records', ...views]) {
      await this.database.query(`VACUUM ${table}`);
    }
    await this.database.query('ANALYZE players');
  }

  /** Nothing else ever shortens the embedded store's write-ahead log, and a start after a crash replays all of it. */
  private async checkpointIfDue(): Promise<void> {
    const due = await this.database.query(
      `SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > ${WAL_BYTES_BETWEEN_CHECKPOINTS}`,
    );
    if (due.length > 0) await this.database.query('CHECKPOINT');
  }
}
