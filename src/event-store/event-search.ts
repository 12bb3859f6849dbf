// SQL that finds events through the indexes that the migrations make, whose expressions it must repeat exactly.
import { FIRST_PLAYERS, inIndexOrder, isLaterPlayer } from '../database/index-order.js';
import type { Parameters } from '../database/sql.js';
import { EVENT_TYPES, type EventType } from '../domain/rulebook.js';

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
  actor?: string;
  /** Events at these positions pass `playerId`, whomever they name. */
  alsoAt?: readonly number[];
}

const FIELDS = 'position, command_end, at, actor, type, version, data, hash, game_id, player_ids';
const EVENTS = `SELECT ${FIELDS} FROM events WHERE league_id = $1`;

const blockOf = (position: string): string => `(${position} >> 10)`;

/** Selects whole rows. The first of `parameters` is the league's id. */
export function eventSearchSql(search: EventSearch, parameters: Parameters): string {
  const add = (value: unknown, type: string): string => `${parameters.add(value)}::${type}`;
  const [after, upTo] = [add(search.after, 'bigint'), add(search.upTo, 'bigint')];
  const limit = add(search.limit, 'integer');
  const type = search.type && add(search.type, 'text');
  const game = search.gameId && add(search.gameId, 'uuid');
  const player = search.playerId && add(search.playerId, 'uuid');
  const alsoAt = player && search.alsoAt?.length ? add(search.alsoAt, 'bigint[]') : undefined;
  const actor = search.actor && add(search.actor, 'text');
  const direction = search.newestFirst ? 'DESC' : 'ASC';

  const inRange = `position > ${after} AND position <= ${upTo}`;
  const wanted = [
    inRange,
    ...(type ? [`type = ${type}`] : []),
    ...(actor ? [`actor = ${actor}`] : []),
    ...(player ? [`(${player} = ANY (player_ids) ${alsoAt ? `OR position = ANY (${alsoAt})` : ''})`] : []),
  ].join(' AND ');
  /** Enough whole blocks to fill a page: the index has no order within one. */
  const blocks = (key: string, check: string): string => {
    const block = blockOf('position');
    const selection = `SELECT ${FIELDS}, ${block} AS block FROM events
      WHERE league_id = $1 AND ${key} AND ${block} BETWEEN ${blockOf(after)} AND ${blockOf(upTo)}`;
    return `(SELECT ${FIELDS} FROM ${inIndexOrder(selection, `block ${direction}`)} events
      WHERE ${check} AND ${wanted} ORDER BY block ${direction} FETCH FIRST (${limit}) ROWS WITH TIES)`;
  };

  const sources = (): string[] => {
    if (game) return [`(${EVENTS} AND game_id = ${game} OFFSET 0)`];
    if (!player && !actor)
      return [
        type
          ? blocks(`type = ${type}`, 'true')
          : inIndexOrder(`${EVENTS} AND ${inRange}`, `position ${direction}`),
      ];
    const types = type ? `ARRAY[${type}]` : add(EVENT_TYPES, 'text[]');
    const ofEachType = (key: string, check = 'true'): string =>
      `SELECT run.* FROM unnest(${types}) AS one, LATERAL ${blocks(key, `${check} AND type = one`)} run`;
    if (!player)
      return [ofEachType(`(hashtext(actor) # hashtext(type)) = (hashtext(${actor ?? ''}) # hashtext(one))`)];
    const inSeat = (seat: string): string =>
      ofEachType(
        `${seat} IS NOT NULL AND (uuid_hash(${seat}) # hashtext(type)) = (uuid_hash(${player}) # hashtext(one))`,
        `${seat} = ${player}`,
      );
    const named = [...FIRST_PLAYERS.map(inSeat), `(${EVENTS} AND ${isLaterPlayer(player)} OFFSET 0)`];
    if (!alsoAt) return named;
    return [
      ...named,
      `SELECT one.* FROM unnest(${alsoAt}) AS also, LATERAL (${EVENTS} AND position = also LIMIT 1) one`,
    ];
  };
  // An event may name a player twice, or name one and be in `alsoAt`.
  return `SELECT ${player ? 'DISTINCT ON (position)' : ''} * FROM (${sources().join(' UNION ALL ')}) events
    WHERE ${wanted} ORDER BY position ${direction} LIMIT ${limit}`;
}
