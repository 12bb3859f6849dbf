// Release 0.1.0 lists its migrations in TypeORM's default table, which any other application may also use.
import type { Migration, QueryRunner } from 'typeorm';

export const RELEASED_MIGRATION = { timestamp: 1798156800000, name: 'CreateLedger1798156800000' };

/** Whether 0.1.0 made this store. A table of the same name may be anybody's, and have any columns. */
export async function isListedAsReleased(runner: QueryRunner): Promise<boolean> {
  const count = async (text: string, values?: string[]): Promise<number> =>
    ((await runner.query(text, values)) as unknown[]).length;
  const columns = await count(
    `SELECT FROM information_schema.columns
     WHERE table_schema = current_schema() AND table_name = 'migrations' AND column_name IN ('timestamp', 'name')`,
  );
  if (columns < 2) return false;
  return (await count('SELECT FROM migrations WHERE name::text = $1', [RELEASED_MIGRATION.name])) > 0;
}

export async function listIn(
  table: string,
  runner: QueryRunner,
  migrations: Pick<Migration, 'timestamp' | 'name'>[],
): Promise<void> {
  for (const { timestamp, name } of migrations)
    await runner.query(`INSERT INTO ${table} (timestamp, name) VALUES ($1, $2)`, [timestamp, name]);
}
