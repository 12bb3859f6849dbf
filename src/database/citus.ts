import type { DataSource, QueryRunner } from 'typeorm';

const ANCHOR = 'heads';

/** With the `citus` extension, shards every league's table by league, all co-located. Otherwise does nothing. */
export async function distributeOnCitus(dataSource: DataSource, runner: QueryRunner): Promise<void> {
  const isTrue = async (condition: string, values?: string[]): Promise<boolean> =>
    ((await runner.query(`SELECT WHERE ${condition}`, values)) as unknown[]).length > 0;
  if (!(await isTrue(`EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')`))) return;

  const tables = dataSource.entityMetadatas
    .filter(({ primaryColumns }) => primaryColumns.some(({ databaseName }) => databaseName === 'league_id'))
    .map(({ tableName }) => tableName)
    .sort((a, b) => Number(b === ANCHOR) - Number(a === ANCHOR));
  for (const table of tables) {
    if (await isTrue('EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = $1::regclass)', [table]))
      continue;
    // Citus calls any trigger unsafe. Ours only refuses, and is as right on a shard as on a table.
    await runner.query(`SET LOCAL citus.enable_unsafe_triggers = on`);
    await runner.query(`SET LOCAL citus.multi_shard_modify_mode = 'sequential'`);
    const colocation = table === ANCHOR ? 'none' : ANCHOR;
    await runner.query(`SELECT create_distributed_table($1, 'league_id', colocate_with => $2)`, [
      table,
      colocation,
    ]);
  }
}
