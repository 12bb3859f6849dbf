import type { QueryRunner } from 'typeorm';

/**
 * Lists these projections as built, at version 1, in every league that does not list them. That is right for one whose
 * events came with it: it is empty in every earlier league, and commands can read it at once.
 */
export async function markBuilt(runner: QueryRunner, ...tables: string[]): Promise<void> {
  // JSON is put together as text, because Citus lets an UPDATE call only immutable functions on a column.
  const states = tables.map(
    (table) => `"${table}": {"generation": ' || generation::text || ', "version": 1}`,
  );
  await runner.query(`UPDATE heads SET views = ('{${states.join(', ')}}')::jsonb || views`);
}
