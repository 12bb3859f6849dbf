import type { Sql } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import { isInBulk, playerIdsOf } from '../rules/events.js';
import { LIMITS } from '../rules/limits.js';
import type { EventType, LedgerEvent } from '../rules/rulebook.js';
import type { EventRow } from './entities.js';

export interface LeagueRef {
  leagueId: number;
  slug: string;
}

export interface EventSearch {
  /** Positions above this one. */
  after: number;
  /** Positions up to and including this one. */
  upTo: number;
  limit: number;
  newestFirst?: boolean;
  type?: EventType;
  gameId?: string;
  playerId?: string;
  /** Events at these positions pass `playerId`, whomever they name. */
  alsoAt?: readonly number[];
}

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
  const values: unknown[] = [league.leagueId, search.after, search.upTo, search.limit];
  const conditions = ['position > $2', 'position <= $3'];
  if (search.type) conditions.push(`type = $${values.push(search.type)}`);
  const narrow = [];
  if (search.gameId) narrow.push(`game_id = $${values.push(search.gameId)}`);
  if (search.playerId) {
    const also = search.alsoAt?.length ? `OR position = ANY ($${values.push(search.alsoAt)}::bigint[])` : '';
    narrow.push(`(player_ids @> ARRAY[$${values.push(search.playerId)}::uuid] ${also})`);
  }
  // OFFSET 0 keeps the planner from reading the whole log in order, in the hope of meeting a few rows early.
  const source = `SELECT * FROM events WHERE ${['league_id = $1', ...narrow].join(' AND ')}`;
  const rows = await sql.query<StoredEvent>(
    `SELECT ${EVENT_FIELDS} FROM (${source} ${narrow.length > 0 ? 'OFFSET 0' : ''}) events
     WHERE ${conditions.join(' AND ')} ORDER BY position ${search.newestFirst ? 'DESC' : ''} LIMIT $4`,
    values,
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

/** Each game's events up to a position of its own, in the order of `games`. */
export async function eventsOfGames(
  sql: Sql,
  leagueId: number,
  games: readonly { id: string; upTo: number }[],
): Promise<LedgerEvent[][]> {
  if (games.length === 0) return [];
  const rows = await sql.query<StoredEvent>(
    `SELECT found.* FROM unnest($2::uuid[], $3::bigint[]) AS wanted (id, last), LATERAL (
       SELECT ${EVENT_FIELDS} FROM events WHERE league_id = $1 AND game_id = wanted.id OFFSET 0) found
     WHERE position <= wanted.last ORDER BY position`,
    [leagueId, games.map(({ id }) => id), games.map(({ upTo }) => upTo)],
    { prepared: true },
  );
  const events = new Map<string | null, LedgerEvent[]>(games.map(({ id }) => [id, []]));
  for (const row of rows) events.get(row.gameId)?.push(eventOfRow('', row));
  return games.map(({ id }) => events.get(id) ?? []);
}
