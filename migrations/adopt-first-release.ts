// Release 0.1.0 listed its one migration in TypeORM's default table, which any other application may also use.
import type { MigrationExecutor, QueryRunner } from 'typeorm';

const RELEASED_MIGRATION = { timestamp: 1798156800000, name: 'CreateLedger1798156800000' };

/** Whether 0.1.0 made this store. A table of the same name may be anybody's, and have any columns. */
async function isListedAsReleased(runner: QueryRunner): Promise<boolean> {
  const count = async (text: string, values?: string[]): Promise<number> =>
    ((await runner.query(text, values)) as unknown[]).length;
  const columns = await count(
    `SELECT FROM information_schema.columns
     WHERE table_schema = current_schema() AND table_name = 'migrations' AND column_name IN ('timestamp', 'name')`,
  );
  if (columns < 2) return false;
  return (await count('SELECT FROM migrations WHERE name::text = $1', [RELEASED_MIGRATION.name])) > 0;
}

/** Begins playledger's own list with the migration that 0.1.0 ran, if 0.1.0 made this store. */
export async function adoptFirstRelease(executor: MigrationExecutor, runner: QueryRunner): Promise<void> {
  if (!(await isListedAsReleased(runner))) return;
  await executor.showMigrations(); // The one call that makes the table and runs nothing.
  await executor.insertMigration({ ...RELEASED_MIGRATION, id: undefined });
}
