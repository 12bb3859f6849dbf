import type { QueryRunner } from 'typeorm';

/**
 * Citus refuses `SET STATISTICS` on a distributed table, so this brings these tables to the coordinator. They are
 * distributed again, with their columns' settings, before the migrations commit. Without Citus it does nothing.
 */
export async function undistribute(runner: QueryRunner, ...tables: string[]): Promise<void> {
  const has = async (query: string, values?: string[]): Promise<boolean> =>
    ((await runner.query(query, values)) as unknown[]).length > 0;
  if (!(await has(`SELECT FROM pg_extension WHERE extname = 'citus'`))) return;
  for (const table of tables) {
    if (await has('SELECT FROM pg_dist_partition WHERE logicalrelid = $1::regclass', [table]))
      await runner.query('SELECT undistribute_table($1)', [table]);
  }
}
