// What a stretch of events did to the boards. An entry moves by its own change, or comes and goes with its player.
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import type { RowOf } from '../../database/table.js';
import type { Entry } from '../../domain/scores/records.js';
import { isOnBoard } from '../../domain/state.js';
import { type Change, changesTo } from '../../domain/tracked-state.js';
import type { EventBatch, RowFamilies } from '../../event-store/projection.js';
import { entryOfRow, EntryRow } from './entry-row.js';

/** Of `score_entries` and `score_counts`. The counts read the entries, so both must be built anew together. */
export const ENTRIES_VERSION = 1;

export interface Presence {
  wasShown: boolean;
  isShown: boolean;
  /** The last event that took them off the boards or put them back, if any did. */
  turnedAt?: number;
}

/** Of the changed players who were off the boards at some point. Any other player whose entry changed is on them. */
export function presences(changes: readonly Change[]): Map<string, Presence> {
  const players = new Map<string, Presence>();
  for (const { id, before, after, position } of changesTo('players', changes)) {
    if (!before || !after || (isOnBoard(before) && isOnBoard(after))) continue;
    const presence = players.get(id) ?? { wasShown: isOnBoard(before), isShown: isOnBoard(before) };
    if (presence.isShown !== isOnBoard(after)) presence.turnedAt = position;
    presence.isShown = isOnBoard(after);
    players.set(id, presence);
  }
  return players;
}

/** The players all of whose entries are affected. */
export function turnedPlayers(changes: readonly Change[]): string[] {
  return [...presences(changes)].flatMap(([id, { turnedAt }]) => (turnedAt === undefined ? [] : id));
}

export const ENTRIES_OF_TURNED_PLAYERS: RowFamilies<EntryRow> = {
  entity: EntryRow,
  heads: ({ changes }: EventBatch) => turnedPlayers(changes),
  namedBy: ['PlayerRemoved', 'PlayerErased', 'PlayerBanned'],
};

const OF_PLAYER = `SELECT * FROM score_entries WHERE ${inUse('score_entries')} AND id > player || ' ' AND id < player || '!'`;

/** Each player's stored entries, with what ranks need of them. */
export async function readEntriesOf(
  sql: Sql,
  leagueId: number,
  playerIds: string[],
): Promise<RowOf<EntryRow>[][]> {
  const rows = await sql.query<RowOf<EntryRow>>(
    `SELECT id, board, period, player_id AS "playerId", board_order AS "order", sort_value AS "sortValue",
       sort_subscore AS "sortSubscore", score_id AS "scoreId", at, count, reached, shown, position
     FROM unnest($2::text[]) AS player, LATERAL ${inIndexOrder(OF_PLAYER, 'id')} found`,
    [leagueId, [...new Set(playerIds)]],
  );
  const byPlayer = new Map(playerIds.map((id) => [id, [] as RowOf<EntryRow>[]]));
  for (const row of rows) byPlayer.get(row.playerId)?.push(row);
  return playerIds.map((id) => byPlayer.get(id) ?? []);
}

/** Tells `shift` of each figure that came onto a board (1) or left it (-1). `stored` has the entries of the `turnedPlayers`. */
export function forEachShift(
  changes: readonly Change[],
  stored: readonly RowOf<EntryRow>[],
  shift: (entry: Entry, by: number) => void,
): void {
  const players = presences(changes);
  // A stored row may be from before these changes or after them, so it serves only where they left it alone.
  const nets = new Map<string, { before?: Entry; after?: Entry }>();
  for (const { id, before, after } of changesTo('entries', changes)) {
    if (after && players.has(after.playerId)) nets.set(id, { before, ...nets.get(id), after });
    else {
      if (before) shift(before, -1);
      if (after) shift(after, 1);
    }
  }
  for (const row of stored)
    if (!nets.has(row.id)) nets.set(row.id, { before: entryOfRow(row), after: entryOfRow(row) });
  for (const { before, after } of nets.values()) {
    const presence = players.get(after?.playerId ?? '');
    if (before && presence?.wasShown) shift(before, -1);
    if (after && presence?.isShown) shift(after, 1);
  }
}
