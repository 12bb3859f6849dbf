// What an event leaves unsaid about a player, and the views know.
import { inUse } from '../../database/generations.js';
import { Parameters, type Sql } from '../../database/sql.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { gameSearchSql } from '../games/index.js';

/** The positions at which this player's games were voided or cancelled. */
export async function undoingsOf(sql: Sql, leagueId: number, playerId: string): Promise<number[]> {
  const parameters = new Parameters([leagueId]);
  const undone = gameSearchSql({ playerId, statuses: ['voided', 'cancelled'] }, parameters);
  const rows = await sql.query<{ position: number }>(
    `SELECT event.position FROM (${undone}) game,
     LATERAL (SELECT position, type FROM events WHERE league_id = $1 AND game_id = game.id OFFSET 0) event
     WHERE type IN ('GameVoided', 'GameCancelled')`,
    parameters.values,
  );
  return rows.map(({ position }) => position);
}

/** From the position of each rename among these events to the name that it replaced, unless that was erased. */
export async function formerNamesOf(
  sql: Sql,
  leagueId: number,
  events: readonly LedgerEvent[],
): Promise<Record<string, string> | undefined> {
  const renames = events.filter((event) => event.type === 'PlayerRenamed');
  if (renames.length === 0) return undefined;
  const rows = await sql.query<{ position: number; text: string }>(
    `SELECT renamed.position, former.text FROM unnest($2::uuid[], $3::bigint[]) AS renamed (id, position),
     LATERAL (SELECT name_digest FROM standings
              WHERE ${inUse('standings')} AND player_id = renamed.id AND position < renamed.position
              ORDER BY position DESC LIMIT 1) standing,
     LATERAL (SELECT text FROM texts WHERE league_id = $1 AND digest = standing.name_digest LIMIT 1) former`,
    [leagueId, renames.map(({ data }) => data.playerId), renames.map(({ position }) => position)],
  );
  return Object.fromEntries(rows.map(({ position, text }) => [position, text]));
}
