import { Parameters, type Sql, unnested } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import { isInBulk, playerIdsOf } from '../domain/events.js';
import { LIMITS } from '../domain/limits.js';
import type { EventType, LedgerEvent } from '../domain/rulebook.js';
import type { EventRow } from './entities.js';
import { type EventSearch, eventSearchSql } from './event-search.js';

export interface LeagueRef {
  leagueId: number;
  slug: string;
}

export type { EventSearch };

const PAGE_EVENTS = 1_000;
const EVENT_FIELDS =
  'position, command_end AS "commandEnd", at, actor, type, version, data, hash, game_id AS "gameId"';

type StoredEvent = Omit<LedgerEvent, 'league'> & { gameId: string | null };

/** The game's id moves from `data` to its column, where it takes a third of the room. */
export function eventRow(event: LedgerEvent): RowOf<EventRow> {
  const { position, commandEnd, at, actor, type, version, hash } = event;
  const { gameId, ...data } = event.data as { gameId?: string };
  const named = playerIdsOf(event);
  const playerIds = named.length > 0 ? [...named] : undefined;
  return { position, commandEnd, at, actor, type, version, data, hash, gameId, playerIds };
}

function eventOfRow(league: string, row: StoredEvent): LedgerEvent {
  const { position, commandEnd, at, actor, type, version, hash, gameId } = row;
  const data = gameId === null ? row.data : { gameId, ...row.data };
  return { league, position, commandEnd, at, actor, type, version, data, hash } as LedgerEvent;
}

export async function findEvents(sql: Sql, league: LeagueRef, search: EventSearch): Promise<LedgerEvent[]> {
  const parameters = new Parameters([league.leagueId]);
  const text = `SELECT ${EVENT_FIELDS} FROM (${eventSearchSql(search, parameters)}) events`;
  const rows = await sql.query<StoredEvent>(
    `${text} ORDER BY position ${search.newestFirst ? 'DESC' : ''}`,
    parameters.values,
  );
  return rows.map((row) => eventOfRow(league.slug, row));
}

/** The next stretch of the log. It ends with a command, unless that command is a long import. */
export async function eventPage(
  sql: Sql,
  league: LeagueRef,
  after: number,
  upTo: number,
): Promise<LedgerEvent[]> {
  const events = await findEvents(sql, league, { after, upTo, limit: PAGE_EVENTS });
  const last = events.at(-1);
  if (!last || last.position >= last.commandEnd || isInBulk(last)) return events;
  const rest = {
    after: last.position,
    upTo: Math.min(last.commandEnd, upTo),
    limit: LIMITS.eventsInACommand,
  };
  return events.concat(await findEvents(sql, league, rest));
}

/** The log, or its events of one type, in short statements: nothing is held open for a slow reader. */
export async function* eventPages(
  sql: Sql,
  league: LeagueRef,
  { after = 0, upTo, type }: { after?: number; upTo: number; type?: EventType },
): AsyncGenerator<LedgerEvent[]> {
  while (after < upTo) {
    const events = await findEvents(sql, league, { after, upTo, type, limit: PAGE_EVENTS });
    after = events.at(-1)?.position ?? upTo;
    if (events.length > 0) yield events;
  }
}

/** Each game's events between positions of its own, or the first `limit` of them, in the order of `games`. */
export async function eventsOfGames(
  sql: Sql,
  leagueId: number,
  games: readonly { id: string; after?: number; upTo: number }[],
  limit?: number,
): Promise<LedgerEvent[][]> {
  if (games.length === 0) return [];
  // Compared as pairs, the positions are of no use to the primary key, which a plan made for a young log would walk.
  const rows = await sql.query<StoredEvent>(
    `SELECT found.* FROM ${unnested('$2::uuid[]', '$3::bigint[]', '$4::bigint[]')} AS wanted (id, after, last), LATERAL (
       SELECT ${EVENT_FIELDS} FROM events WHERE league_id = $1 AND game_id IS NOT NULL
         AND (game_id, position) > (wanted.id, wanted.after) AND (game_id, position) <= (wanted.id, wanted.last)
       ORDER BY game_id, position LIMIT (SELECT $5::bigint)) found
     ORDER BY position`,
    [
      leagueId,
      games.map(({ id }) => id),
      games.map(({ after = 0 }) => after),
      games.map(({ upTo }) => upTo),
      limit ?? null,
    ],
    { prepared: true },
  );
  const events = new Map<string | null, LedgerEvent[]>(games.map(({ id }) => [id, []]));
  for (const row of rows) events.get(row.gameId)?.push(eventOfRow('', row));
  return games.map(({ id }) => events.get(id) ?? []);
}

export class GapInLog extends Error {
  override readonly name = 'GapInLog';
  override readonly message = 'The log has a gap. Run an audit.';
}
