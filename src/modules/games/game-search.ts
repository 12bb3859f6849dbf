// SQL that finds games through the indexes that the migrations make, whose expressions it must repeat exactly.
import { generationSql, inUse } from '../../database/generations.js';
import { FIRST_PLAYERS, inIndexOrder, isLaterPlayer } from '../../database/index-order.js';
import type { Parameters } from '../../database/sql.js';
import { GAME_STATUSES, type GameStatus } from '../../domain/state.js';

export interface GameSearch {
  statuses?: readonly GameStatus[];
  kind?: string;
  playerId?: string;
  debug?: boolean;
  /** Only the open games of this player. */
  openFor?: string;
  /** Ids below this one. */
  before?: string;
  limit?: number;
}

const FIELDS = 'id, position, state, player_ids, generation';
const GAMES = `SELECT ${FIELDS} FROM games WHERE`;
const GENERATION = `(SELECT ${generationSql('games')} FROM heads WHERE league_id = $1)`;
const KIND = `hashtext(state ->> 'kind')`;
const STATUS = `hashtext(state ->> 'status')`;
const IS_DEBUG = `state ->> 'debug' = 'true'`;

function firstKind(condition: string): string {
  const kinds = `SELECT ${KIND} AS kind FROM games WHERE ${inUse('games')} AND ${condition}`;
  return `(SELECT kind FROM ${inIndexOrder(kinds, KIND)} later LIMIT 1)`;
}

/** The hash of each kind that the league has played, whether or not its module is loaded: one step of the index each. */
const EVERY_KIND = `WITH RECURSIVE kinds (hash) AS (
    SELECT ${firstKind('true')} UNION ALL SELECT ${firstKind(`${KIND} > kinds.hash`)} FROM kinds WHERE hash IS NOT NULL)
  SELECT hash FROM kinds WHERE hash IS NOT NULL`;

/** Selects `id`, `position` and `state`, newest first. The first of `parameters` is the league's id. */
export function gameSearchSql(search: GameSearch, parameters: Parameters): string {
  const given = (value: unknown, type: string): string | undefined =>
    value === undefined ? undefined : `${parameters.add(value)}::${type}`;
  const statuses = `${parameters.add(search.statuses ?? GAME_STATUSES)}::text[]`;
  const kind = given(search.kind, 'text');
  const player = given(search.playerId, 'uuid');
  const openFor = given(search.openFor, 'uuid');
  const before = given(search.before, 'uuid');
  const newest = `ORDER BY id DESC LIMIT ${given(search.limit, 'integer') ?? 'ALL'}`;

  const onPage = before ? `id < ${before}` : 'true';
  const wanted = [
    `generation = ${GENERATION} AND ${onPage} AND state ->> 'status' = ANY (${statuses})`,
    ...(kind ? [`state ->> 'kind' = ${kind}`] : []),
    ...(player ? [`${player} = ANY (player_ids)`] : []),
    ...(search.debug === undefined ? [] : [`(${IS_DEBUG}) IS ${search.debug ? '' : 'NOT'} TRUE`]),
  ].join(' AND ');
  const walk = (key: string): string => inIndexOrder(`${GAMES} ${key} AND ${onPage}`, 'id DESC');
  /** The newest of each kind and status. */
  const runs = (key: string, check = 'true'): string =>
    `SELECT run.* FROM kind, unnest(${statuses}) AS status, LATERAL (
       SELECT * FROM ${walk(key)} games
       WHERE ${KIND} = kind.hash AND state ->> 'status' = status AND ${check} AND ${wanted} ${newest}) run`;

  const sources = (): string[] => {
    if (openFor) {
      return [
        `SELECT game.* FROM json_array_elements((SELECT bids FROM players WHERE ${inUse('players')} AND id = ${openFor})) AS bid,
         LATERAL (${GAMES} ${inUse('games')} AND id = (bid ->> 'gameId')::uuid LIMIT 1) game`,
      ];
    }
    if (search.debug) return [walk(`${inUse('games')} AND ${IS_DEBUG}`)];
    if (player) {
      const key = (seat: string): string => `league_id = $1 AND ${seat} IS NOT NULL
        AND (uuid_hash(${seat}) # ${KIND} # ${STATUS}) = (uuid_hash(${player}) # kind.hash # hashtext(status))`;
      return [
        ...FIRST_PLAYERS.map((seat) => runs(key(seat), `${seat} = ${player}`)),
        `(${GAMES} league_id = $1 AND ${isLaterPlayer(player)} OFFSET 0)`,
      ];
    }
    if (!kind && !search.statuses) return [walk(inUse('games'))];
    return [runs(`${inUse('games')} AND ${KIND} = kind.hash AND ${STATUS} = hashtext(status)`)];
  };
  return `WITH kind (hash) AS (${kind ? `SELECT hashtext(${kind})` : EVERY_KIND})
    SELECT id, position, state FROM (${sources().join(' UNION ALL ')}) games WHERE ${wanted} ${newest}`;
}
