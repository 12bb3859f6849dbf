import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { inIndexOrder } from '../../../database/index-order.js';
import type { Actor } from '../../../domain/event.js';
import { whole } from '../../../domain/fields.js';
import type { DataOf } from '../../../domain/rulebook.js';
import { type ForfeitReason, playerNotFound } from '../../../domain/state.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Page, pageOf, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { Actors, type KeptText, keptTextSql, type Reader, textFor } from '../../auth/index.js';
import { type PagedPeriodDto, PositionResolver } from '../../leagues/index.js';
import type { StatementLine } from '../dto/player.dto.js';
import { namesOf } from '../player-body.js';

interface Found {
  position: number;
  at: string;
  data: DataOf<'PointsChanged'> | DataOf<'PlayerReset'> | DataOf<'PlayerAdded'>;
  gameId: string | null;
  kind: string | null;
  actor: Actor;
  note: KeptText | null;
  opening: { debug: boolean } | null;
  /** The forfeit that ended the game. */
  endedBy: ForfeitReason | null;
  forfeitedBy: ForfeitReason | null;
  cut: boolean | null;
}

const STANDINGS = inIndexOrder(
  `SELECT position, reached FROM standings WHERE ${inUse('standings')} AND player_id = $2 AND position > $3 AND position <= $5`,
  'position',
);

const NOTE_DIGEST = `CASE data ->> 'reason'
  WHEN 'void' THEN (SELECT voiding.data ->> 'noteDigest' FROM events voiding
                    WHERE league_id = $1 AND game_id = event.game_id AND type = 'GameVoided')
  ELSE data ->> 'noteDigest' END`;

// The standings say where the player's points moved. Every figure comes from the log itself.
const LINES = `
  SELECT moved.position, at, actor, data, event.game_id AS "gameId", forfeits.*,
    (SELECT state ->> 'kind' FROM games WHERE ${inUse('games')} AND id = event.game_id) AS kind,
    (SELECT data FROM events WHERE league_id = $1 AND game_id = event.game_id AND type = 'GameOpened') AS opening,
         (SELECT data ->> 'cut' = 'true' FROM events WHERE league_id = $1 AND game_id = event.game_id AND type = 'GamePlayed') AS cut,
    ${keptTextSql(NOTE_DIGEST)} AS note
  FROM (SELECT position FROM ${STANDINGS} standings WHERE reached = position ORDER BY position LIMIT $4) moved,
  LATERAL (SELECT at, actor, data, game_id, command_end FROM events WHERE league_id = $1 AND position = moved.position LIMIT 1) event,
  LATERAL (SELECT max(played.data ->> 'reason') FILTER (WHERE played.command_end = event.command_end) AS "endedBy",
                  max(played.data ->> 'reason') FILTER (WHERE $2 = ANY (player_ids)) AS "forfeitedBy"
           FROM (SELECT * FROM events WHERE league_id = $1 AND game_id = event.game_id OFFSET 0) played
           WHERE type = 'SeatForfeited') forfeits
  ORDER BY moved.position`;

function lineOf(found: Found, actors: Actors, reader: Reader): StatementLine {
  const { position, at, data, gameId, kind, endedBy, forfeitedBy, opening } = found;
  const by = actors.by(found.actor, reader);
  if (!('reason' in data))
    return { position, at, reason: 'opening', delta: data.points, points: data.points, by };
  const { reason, delta, points } = data;
  const cause = {
    gameId: gameId ?? undefined,
    kind: kind ?? undefined,
    note: textFor(reader, found.note),
    by,
  };
  const line = { position, at, reason, delta, points, ...cause };
  if (reason !== 'game') return line;
  return {
    ...line,
    debug: opening?.debug,
    endedBy: endedBy ?? (found.cut ? 'season' : 'moves'),
    forfeitedBy: forfeitedBy ?? undefined,
  };
}

export class GetStatement extends queryOf<
  Page<StatementLine>,
  { league: OpenLeague; playerId: string; filter: PagedPeriodDto; reader: Reader }
>() {}

@QueryHandler(GetStatement)
export class GetStatementHandler implements IQueryHandler<GetStatement> {
  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
  ) {}

  async execute({ league, playerId, filter, reader }: GetStatement): Promise<Page<StatementLine>> {
    const { leagueId } = league;
    const { from, to } = await this.positions.periodOf(league, filter);
    const after = Math.max(placeOf(filter.cursor, whole()) ?? 0, from.position);
    const rows = await this.database.query<Found>(LINES, [
      leagueId,
      playerId,
      after,
      filter.limit + 1,
      to.position,
    ]);
    if (rows.length === 0 && (await namesOf(this.database, leagueId, [playerId])).size === 0) {
      throw playerNotFound(playerId);
    }
    const actors = await Actors.find(
      this.database,
      leagueId,
      rows.map(({ actor }) => actor),
    );
    return pageOf(
      rows.map((row) => lineOf(row, actors, reader)),
      filter.limit,
      ({ position }) => position,
    );
  }
}
