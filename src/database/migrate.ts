import { type DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { adoptFirstRelease } from '../../migrations/adopt-first-release.js';
import { MIGRATIONS } from '../../migrations/index.js';
import { distributeOnCitus, prepareForCitus } from './citus.js';
import { sqlStateOf } from './errors.js';
import { localTimeouts } from './session.js';

export const MIGRATION_OPTIONS = { migrations: MIGRATIONS, migrationsTableName: 'playledger_migrations' };

/** Any number would do, so long as every release takes the same. */
const MIGRATION_LOCK = 0x706c6179;
const DUPLICATE_TABLE = '42P07';

export class NewerStoreError extends Error {
  override readonly name = 'NewerStoreError';

  constructor(evidence: string) {
    super(`This store was written by a newer playledger (${evidence}). Upgrade playledger to open it.`);
  }
}

async function runPending(dataSource: DataSource, runner: QueryRunner): Promise<void> {
  const executor = new MigrationExecutor(dataSource, runner);
  const known = new Set(dataSource.migrations.map(({ constructor }) => constructor.name));
  const executed = await executor.getExecutedMigrations();
  const unknown = executed.find(({ name }) => !known.has(name));
  if (unknown) throw new NewerStoreError(`it has had the migration ${unknown.name}`);

  if (executed.length === 0) await adoptFirstRelease(executor, runner);
  await executor.executePendingMigrations();
}

function explained(cause: unknown): unknown {
  if (sqlStateOf(cause) !== DUPLICATE_TABLE) return cause;
  return new Error(
    `Another application uses a name that playledger needs (${(cause as Error).message}). ` +
      'Give playledger a database or a schema of its own.',
    { cause },
  );
}

/** All in one transaction, under a lock that belongs to it: instances may start together, behind a pooler too. */
export async function migrate(dataSource: DataSource): Promise<void> {
  const runner = dataSource.createQueryRunner();
  try {
    await runner.startTransaction('READ COMMITTED');
    await runner.query(`${localTimeouts(true)} SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const isCitus = await prepareForCitus(runner);
    await runPending(dataSource, runner);
    if (isCitus) await distributeOnCitus(dataSource, runner);
    await runner.commitTransaction();
  } catch (error) {
    await runner.rollbackTransaction().catch(() => undefined);
    throw explained(error);
  } finally {
    await runner.release();
  }
}
