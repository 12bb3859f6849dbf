import type { Sql } from './sql.js';

/**
 * A subquery that walks an index in its order, for as long as the query around it wants rows, with or without
 * statistics. `selection` must hold only conditions that the index answers: any other belongs outside.
 *
 * Told a limit above the rows that it expects, the planner fetches every match and sorts. A limit that it cannot
 * read makes it take the plan that starts soonest, and keeps outer conditions out.
 */
export function inIndexOrder(selection: string, order: string, most?: number | string): string {
  return `(${selection} ORDER BY ${order} LIMIT (SELECT ${most ?? 'NULL'}::bigint))`;
}

/** The places in `player_ids` that have an ordered index each, in `events` and in `games`. */
export const FIRST_PLAYERS = ['player_ids[1]', 'player_ids[2]'];

/** The other places share an index with no order, so all of a player's rows there are read. */
export function isLaterPlayer(player: string): string {
  return `player_ids[3] IS NOT NULL AND player_ids[3:] @> ARRAY[${player}]`;
}

/**
 * For a transaction that adds many rows and looks some up meanwhile. No statistics know of those rows, so to read and
 * sort them all would look cheap.
 */
export async function preferIndexOrder(transaction: Sql): Promise<void> {
  // On Citus it is a worker that plans. Elsewhere the first setting means nothing.
  await transaction.query(`SET LOCAL citus.propagate_set_commands = 'local'`);
  await transaction.query('SET LOCAL enable_sort = off');
}
