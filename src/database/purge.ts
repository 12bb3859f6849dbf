// Deletes a league's rows in short transactions, each of which costs the same however large the league is.
import type { Database } from './database.js';
import { inIndexOrder, preferIndexOrder } from './index-order.js';
import type { Sql } from './sql.js';

/** On the embedded store, a move in another league may have to wait for one page. */
const ROWS_A_PAGE = 500;

const KEY_COLUMNS = `
  SELECT quote_ident(attname) AS name
  FROM pg_index, unnest(indkey) WITH ORDINALITY AS key (number, place), pg_attribute
  WHERE indrelid = $1::regclass AND indisprimary AND attrelid = indrelid AND attnum = number AND attname <> 'league_id'
  ORDER BY place`;

/** Deletes the rows that follow the key `after`. Gives the last one's key, if more may follow. */
async function deletePage(
  sql: Sql,
  table: string,
  key: string[],
  leagueId: number,
  after: string[],
): Promise<string[] | undefined> {
  const columns = key.join(', ');
  const later =
    after.length > 0 ? `AND (${columns}) > (${after.map((_, at) => `$${at + 2}`).join(', ')})` : '';
  const selection = `SELECT ctid AS address, ${columns} FROM ${table} WHERE league_id = $1 ${later}`;
  await preferIndexOrder(sql);
  const page = await sql.query<{ address: string; key: string[] }>(
    `SELECT address::text, json_build_array(${key.map((name) => `${name}::text`).join(', ')}) AS key
     FROM ${inIndexOrder(selection, columns, ROWS_A_PAGE)} page`,
    [leagueId, ...after],
  );
  if (page.length === 0) return undefined;
  // Without statistics of the league, to read all its rows again would look cheaper than to go to these addresses.
  for (const scan of ['seqscan', 'indexscan', 'bitmapscan'])
    await sql.query(`SET LOCAL enable_${scan} = off`);
  await sql.query(`SET LOCAL playledger.deleted_league = '${leagueId}'`);
  await sql.query(`DELETE FROM ${table} WHERE league_id = $1 AND ctid = ANY ($2::tid[])`, [
    leagueId,
    page.map(({ address }) => address),
  ]);
  return page[ROWS_A_PAGE - 1]?.key;
}

/** Nothing may write to the league any more. The log's trigger lets this delete that league's events, and no others. */
export async function purge(
  database: Database,
  table: string,
  leagueId: number,
  stopping: AbortSignal,
): Promise<void> {
  const key = (await database.query<{ name: string }>(KEY_COLUMNS, [table])).map(({ name }) => name);
  if (key.length === 0) {
    await database.query(`DELETE FROM ${table} WHERE league_id = $1`, [leagueId]);
    return;
  }
  let after: string[] | undefined = [];
  while (after) {
    stopping.throwIfAborted();
    const start: string[] = after;
    after = await database.transaction((sql) => deletePage(sql, table, key, leagueId, start));
  }
}
