import { type DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { MIGRATIONS } from '../../migrations/index.js';
import { distributeOnCitus } from './citus.js';

/** Any number would do, so long as every release takes the same. */
const MIGRATION_LOCK = 0x706c6179;

export class NewerStoreError extends Error {
  override readonly name = 'NewerStoreError';

  constructor(evidence: string) {
    super(`This store was written by a newer playledger (${evidence}). Upgrade playledger to open it.`);
  }
}

async function runPending(dataSource: DataSource, runner: QueryRunner): Promise<void> {
  const executor = new MigrationExecutor(dataSource, runner);
  const known = new Set(MIGRATIONS.map(({ name }) => name));
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
  if (unknown) throw new NewerStoreError(`it has had the migration ${unknown.name}`);
  await executor.executePendingMigrations();
}

/** All in one transaction, under a lock that belongs to it: instances may start together, behind a pooler too. */
export async function migrate(dataSource: DataSource, transactionSettings: string): Promise<void> {
  const runner = dataSource.createQueryRunner();
  try {
    await runner.startTransaction();
    await runner.query(`${transactionSettings} SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await runPending(dataSource, runner);
    await distributeOnCitus(dataSource, runner);
    await runner.commitTransaction();
  } catch (error) {
    await runner.rollbackTransaction().catch(() => undefined);
    throw error;
  } finally {
    await runner.release();
  }
}
