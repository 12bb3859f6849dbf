// SQL that finds games through the indexes that the migrations make, whose expressions it must repeat exactly.
import { generationSql, inUse } from '../../database/generations.js';
import { FIRST_PLAYERS, inIndexOrder, isLaterPlayer } from '../../database/index-order.js';
import type { Parameters } from '../../database/sql.js';
import { GAME_STATUSES, type GameStatus } from '../../domain/state.js';

export interface GameSearch {
  statuses?: readonly GameStatus[];
  kind?: string;
  rules?: number;
  playerId?: string;
  /** With `playerId`: another player who has a seat too, or several. */
  opponentId?: string | readonly string[];
  /** A tournament's label. Rows say it from version 4 of their projection. */
  tournament?: string;
  /** A player for whom a seat is kept. Rows say it from version 4 too. */
  invited?: string;
  /** The positions between which a game was opened. */
  opened?: { after: number; upTo: number };
  debug?: boolean;
  /** Only the open games of this player. */
  openFor?: string;
  /** The last game of the page before. */
  before?: string;
  limit?: number;
}

const FIELDS = 'id, position, state, player_ids, generation, since';
const GAMES = `SELECT ${FIELDS} FROM games WHERE`;
const GENERATION = `(SELECT ${generationSql('games')} FROM heads WHERE league_id = $1)`;
const KIND = `hashtext(state ->> 'kind')`;
const STATUS = `hashtext(state ->> 'status')`;
const KIND_AND_RULES = `((state ->> 'kind') || ' ' || (state ->> 'rules')) COLLATE "C"`;
/** The league's games, with the condition that opens the indexes of kinds and of rules to a statement. */
const LISTED = `${inUse('games')} AND since IS NOT NULL`;
const IS_DEBUG = `state ->> 'debug' = 'true'`;

/** Selects, as `key`, each value that the league's games have for the first part of an index: one step of it each. */
function everyValueOf(part: string): string {
  const first = (condition: string): string => {
    const values = `SELECT ${part} AS value FROM games WHERE ${LISTED} AND ${condition}`;
    return `(SELECT value FROM ${inIndexOrder(values, part)} later LIMIT 1)`;
  };
  return `WITH RECURSIVE found (key) AS (
      SELECT ${first('true')} UNION ALL SELECT ${first(`${part} > found.key`)} FROM found WHERE key IS NOT NULL)
    SELECT key FROM found WHERE key IS NOT NULL`;
}

/** Whether the index of rules and openings narrows the search most. Few games have a status other than `finished`. */
function goesByOpening({
  rules,
  opened,
  statuses,
  playerId,
  tournament,
  debug,
  openFor,
}: GameSearch): boolean {
  const hasNarrowerIndex = (playerId ?? tournament ?? openFor) !== undefined || debug === true;
  return (rules ?? opened) !== undefined && !hasNarrowerIndex && (statuses?.includes('finished') ?? true);
}

/** Selects `id`, `position` and `state`, newest first. The first of `parameters` is the league's id. */
export function gameSearchSql(search: GameSearch, parameters: Parameters): string {
  const given = (value: unknown, type: string): string | undefined =>
    value === undefined ? undefined : `${parameters.add(value)}::${type}`;
  const statuses = `${parameters.add(search.statuses ?? GAME_STATUSES)}::text[]`;
  const kind = given(search.kind, 'text');
  const player = given(search.playerId, 'uuid');
  const opponents = [search.opponentId ?? []].flat().map((id) => given(id, 'uuid'));
  const rules = given(search.rules?.toString(), 'text');
  const tournament = given(search.tournament, 'text');
  const invited = given(search.invited, 'text');
  const openFor = given(search.openFor, 'uuid');
  const before = given(search.before, 'uuid');
  const byOpening = goesByOpening(search);
  const newest = `ORDER BY ${byOpening ? 'since' : 'id'} DESC LIMIT ${given(search.limit, 'integer') ?? 'ALL'}`;

  const isEarlier = (id: string): string =>
    byOpening ? `since < (SELECT since FROM games WHERE ${inUse('games')} AND id = ${id})` : `id < ${id}`;
  const onPage = before ? isEarlier(before) : 'true';
  const inPeriod = search.opened
    ? `since > ${parameters.add(search.opened.after)}::bigint AND since <= ${parameters.add(search.opened.upTo)}::bigint`
    : 'true';
  const wanted = [
    `generation = ${GENERATION} AND ${onPage} AND ${inPeriod} AND state ->> 'status' = ANY (${statuses})`,
    ...(kind ? [`state ->> 'kind' = ${kind}`] : []),
    ...(rules ? [`state ->> 'rules' = ${rules}`] : []),
    ...(tournament ? [`state ->> 'tournament' = ${tournament}`] : []),
    ...(invited ? [`(state -> 'guests')::jsonb @> to_jsonb(${invited})`] : []),
    ...[player, ...opponents].flatMap((seated) => (seated ? `${seated} = ANY (player_ids)` : [])),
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
    if (tournament) return [walk(`${inUse('games')} AND state ->> 'tournament' = ${tournament}`)];
    if (byOpening) {
      const ofVersion = `${GAMES} ${LISTED} AND ${KIND_AND_RULES} = version.key AND ${inPeriod} AND ${onPage}`;
      return [
        `SELECT run.* FROM (${everyValueOf(KIND_AND_RULES)}) version, LATERAL (
           SELECT * FROM ${inIndexOrder(ofVersion, 'since DESC')} games WHERE ${wanted} ${newest}) run
         WHERE version.key LIKE ${kind ?? `'%'`} || ' ' || ${rules ?? `'%'`}`,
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
    return [runs(`${LISTED} AND ${KIND} = kind.hash AND ${STATUS} = hashtext(status)`)];
  };
  return `WITH kind (hash) AS (${kind ? `SELECT hashtext(${kind})` : everyValueOf(KIND)})
    SELECT id, position, state FROM (${sources().join(' UNION ALL ')}) games WHERE ${wanted} ${newest}`;
}
