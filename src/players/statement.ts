import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { GameKind, Page, StatementLine } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { inIndexOrder } from '../database/index-order.js';
import type { OpenLeague } from '../http/caller.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { whole } from '../rules/fields.js';
import type { DataOf } from '../rules/rulebook.js';
import { type ForfeitReason, playerNotFound } from '../rules/state.js';
import { namesOf } from './player-body.js';

interface Found {
  position: number;
  at: string;
  data: DataOf<'PointsChanged'> | DataOf<'PlayerAdded'>;
  gameId: string | null;
  kind: GameKind | null;
  note: string | null;
  /** The forfeit that ended the game. */
  endedBy: ForfeitReason | null;
  forfeitedBy: ForfeitReason | null;
}

const STANDINGS = inIndexOrder(
  `SELECT position, reached FROM standings WHERE ${inUse('standings')} AND player_id = $2 AND position > $3`,
  'position',
);

// The standings say where the player's points moved. Every figure comes from the log itself.
const LINES = `
  SELECT moved.position, at, data, event.game_id AS "gameId", forfeits.*,
    (SELECT state ->> 'kind' FROM games WHERE ${inUse('games')} AND id = event.game_id) AS kind,
    (SELECT text FROM texts WHERE league_id = $1 AND digest = decode(CASE data ->> 'reason'
       WHEN 'correction' THEN data ->> 'noteDigest'
       WHEN 'void' THEN (SELECT voiding.data ->> 'noteDigest' FROM events voiding
                         WHERE league_id = $1 AND game_id = event.game_id AND type = 'GameVoided')
       END, 'hex')) AS note
  FROM (SELECT position FROM ${STANDINGS} standings WHERE reached = position ORDER BY position LIMIT $4) moved,
  LATERAL (SELECT at, data, game_id, command_end FROM events WHERE league_id = $1 AND position = moved.position LIMIT 1) event,
  LATERAL (SELECT max(played.data ->> 'reason') FILTER (WHERE played.command_end = event.command_end) AS "endedBy",
                  max(played.data ->> 'reason') FILTER (WHERE $2 = ANY (player_ids)) AS "forfeitedBy"
           FROM (SELECT * FROM events WHERE league_id = $1 AND game_id = event.game_id OFFSET 0) played
           WHERE type = 'SeatForfeited') forfeits
  ORDER BY moved.position`;

function lineOf({ position, at, data, gameId, kind, note, endedBy, forfeitedBy }: Found): StatementLine {
  if (!('reason' in data))
    return { position, at, reason: 'opening', delta: data.points, points: data.points };
  const { reason, delta, points } = data;
  const cause = { gameId: gameId ?? undefined, kind: kind ?? undefined, note: note ?? undefined };
  const line = { position, at, reason, delta, points, ...cause };
  if (reason !== 'game') return line;
  return { ...line, endedBy: endedBy ?? 'moves', forfeitedBy: forfeitedBy ?? undefined };
}

export class GetStatement extends Query<Page<StatementLine>> {
  constructor(
    readonly league: OpenLeague,
    readonly playerId: string,
    readonly paging: PagingDto,
  ) {
    super();
  }
}

@QueryHandler(GetStatement)
export class GetStatementHandler implements IQueryHandler<GetStatement> {
  constructor(private readonly database: Database) {}

  async execute({ league: { leagueId }, playerId, paging }: GetStatement): Promise<Page<StatementLine>> {
    const after = placeOf(paging.cursor, whole()) ?? 0;
    const rows = await this.database.query<Found>(LINES, [leagueId, playerId, after, paging.limit + 1]);
    if (rows.length === 0 && (await namesOf(this.database, leagueId, [playerId])).size === 0) {
      throw playerNotFound(playerId);
    }
    return pageOf(rows.map(lineOf), paging.limit, ({ position }) => position);
  }
}
