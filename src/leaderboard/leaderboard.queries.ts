import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import type { At as ApiAt, ExportFormat, Leaderboard } from '../client/contract.js';
import { Database } from '../database/database.js';
import { EXPORT_FORMATS, renderBoard } from '../formats/board-export.js';
import type { OpenLeague } from '../http/caller.js';
import type { Download } from '../http/downloads.js';
import { At, Id, OneOf } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { playerBody } from '../players/player-body.js';
import { exactly, whole } from '../rules/fields.js';
import { invalidField } from '../rules/refusal.js';
import { boardOrder, type Placed } from '../rules/standing.js';
import { playerNotFound } from '../rules/state.js';
import { type BoardSlice, liveRowsAfter, liveRowsAround } from './live-board.js';
import { Moments } from './moments.js';
import { WholeBoards } from './whole-boards.js';

export class MomentDto {
  @At()
  at?: ApiAt;
}

export class LeaderboardDto extends PagingDto {
  @At()
  at?: ApiAt;

  @Id({ description: 'Gives the page that has this player in its middle.', optional: true })
  around?: string;
}

export class ExportDto extends MomentDto {
  @OneOf(Object.keys(EXPORT_FORMATS), { description: '`players.txt` by default.', optional: true })
  format: ExportFormat = 'players.txt';
}

/** A past board's cursor holds its position, so that the pages of "today" stay of one board. */
const BOARD_PLACE = exactly({ points: whole(), reached: whole(), position: Type.Optional(whole()) });

function firstAfter(rows: readonly Placed[], place: Placed | undefined): number {
  const index = place ? rows.findIndex((row) => boardOrder(place, row) < 0) : 0;
  return index === -1 ? rows.length : index;
}

/** Where a page starts that has the player in its middle, or as near it as the ends of the board allow. */
function firstAround(rows: readonly { id: string }[], playerId: string, limit: number): number {
  const index = rows.findIndex(({ id }) => id === playerId);
  if (index === -1) throw playerNotFound(playerId);
  return Math.max(0, Math.min(index - Math.floor((limit - 1) / 2), rows.length - limit));
}

export class GetLeaderboard extends Query<Leaderboard> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: Readonly<LeaderboardDto>,
  ) {
    super();
  }
}

@QueryHandler(GetLeaderboard)
export class GetLeaderboardHandler implements IQueryHandler<GetLeaderboard> {
  constructor(
    private readonly database: Database,
    private readonly moments: Moments,
    private readonly boards: WholeBoards,
  ) {}

  async execute({
    league,
    wanted: { limit, cursor, around, ...wanted },
  }: GetLeaderboard): Promise<Leaderboard> {
    if (around !== undefined && cursor !== undefined) {
      throw invalidField(
        'around',
        'Give around or cursor, not both. To go on from a page, send its cursor alone.',
      );
    }
    const after = placeOf(cursor, BOARD_PLACE);
    const past = after?.position ?? wanted.at;
    let slice: BoardSlice;
    if (past !== undefined) slice = await this.pastBoard(league, past);
    else if (around !== undefined)
      slice = await liveRowsAround(this.database, league.leagueId, around, limit + 1);
    else slice = await liveRowsAfter(this.database, league.leagueId, after, limit + 1);

    const { rows, position, at, total } = slice;
    const first = around === undefined ? firstAfter(rows, after) : firstAround(rows, around, limit);
    const { items, next } = pageOf(rows.slice(first, first + limit + 1), limit, ({ points, reached }) => ({
      points,
      reached,
      position: past === undefined ? undefined : position,
    }));
    return { items: items.map(playerBody), next, position, at, total };
  }

  private async pastBoard(league: OpenLeague, at: ApiAt): Promise<BoardSlice> {
    const point = await this.moments.pointOf(league, at);
    const rows = await this.boards.at(league, point.position);
    return { ...point, total: rows.length, rows };
  }
}

export class ExportBoard extends Query<Download> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: ExportDto,
  ) {
    super();
  }
}

@QueryHandler(ExportBoard)
export class ExportBoardHandler implements IQueryHandler<ExportBoard> {
  constructor(
    private readonly moments: Moments,
    private readonly boards: WholeBoards,
  ) {}

  async execute({ league, wanted: { format, at } }: ExportBoard): Promise<Download> {
    const { position } = await this.moments.pointOf(league, at);
    return { ...EXPORT_FORMATS[format], position, chunks: this.render(league, position, format) };
  }

  private async *render(
    league: OpenLeague,
    position: number,
    format: ExportDto['format'],
  ): AsyncGenerator<string> {
    const rows = await this.boards.at(league, position);
    yield* renderBoard(format, { league: league.slug, position, rows });
  }
}
