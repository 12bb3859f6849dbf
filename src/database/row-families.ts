import { generationOf, type Scope } from './generations.js';
import { inIndexOrder } from './index-order.js';
import type { Sql } from './sql.js';
import type { RowOf, Table } from './table.js';

/** For a projection whose key is the text `id`: the rows whose id is one of `heads`, a space and more. */
export async function findFamilies<Entity extends object>(
  sql: Sql,
  table: Table<Entity>,
  scope: Scope,
  heads: readonly string[],
): Promise<RowOf<Entity>[]> {
  if (heads.length === 0) return [];
  const family = `SELECT ${table.fields} FROM ${table.name}
    WHERE league_id = $1 AND generation = $2 AND id > head || ' ' AND id < head || '!'`;
  return sql.query(
    `SELECT found.* FROM unnest($3::text[]) AS head, LATERAL ${inIndexOrder(family, 'id')} found`,
    [scope.leagueId, generationOf(scope, table.name), heads],
  );
}
