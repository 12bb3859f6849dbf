import type { DataSource, QueryRunner } from 'typeorm';

const ANCHOR = 'heads';

async function isTrue(runner: QueryRunner, condition: string, values?: string[]): Promise<boolean> {
  return ((await runner.query(`SELECT WHERE ${condition}`, values)) as unknown[]).length > 0;
}

/** Whether the database has the `citus` extension. It must come first in the migrations' transaction. */
export async function prepareForCitus(runner: QueryRunner): Promise<boolean> {
  if (!(await isTrue(runner, `EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')`))) return false;
  // Citus calls any trigger unsafe. Ours only refuse, and are as right on a shard as on a table.
  // Only a superuser may say so, and a start that has nothing to migrate must not need one.
  if (await isTrue(runner, `current_setting('is_superuser') = 'on'`))
    await runner.query(`SET LOCAL citus.enable_unsafe_triggers = on`);
  // Once a transaction has changed shards in parallel, Citus refuses to distribute a table in it.
  await runner.query(`SET LOCAL citus.multi_shard_modify_mode = 'sequential'`);
  return true;
}

/** Citus leaves a table's rows on the coordinator too, where no erasure or deletion would reach them. */
async function dropLocalCopy(runner: QueryRunner, table: string): Promise<void> {
  // In this role the log's trigger does not fire.
  await runner.query('SET LOCAL session_replication_role = replica');
  await runner.query('SELECT truncate_local_data_after_distributing_table($1)', [table]);
  await runner.query('SET LOCAL session_replication_role TO DEFAULT');
}

/** Shards every league's table by league, all co-located. */
export async function distributeOnCitus(dataSource: DataSource, runner: QueryRunner): Promise<void> {
  const tables = dataSource.entityMetadatas
    .filter(({ primaryColumns }) => primaryColumns.some(({ databaseName }) => databaseName === 'league_id'))
    .map(({ tableName }) => tableName)
    .sort((a, b) => Number(b === ANCHOR) - Number(a === ANCHOR));
  for (const table of tables) {
    if (
      await isTrue(runner, 'EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = $1::regclass)', [
        table,
      ])
    )
      continue;
    const colocation = table === ANCHOR ? 'none' : ANCHOR;
    await runner.query(`SELECT create_distributed_table($1, 'league_id', colocate_with => $2)`, [
      table,
      colocation,
    ]);
    await dropLocalCopy(runner, table);
  }
}
