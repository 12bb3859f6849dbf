import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { At as ApiAt, ExportFormat, Leaderboard } from '../client/contract.js';
import { Database } from '../database/database.js';
import { EXPORT_FORMATS, renderBoard } from '../formats/board-export.js';
import type { OpenLeague } from '../http/caller.js';
import type { Download } from '../http/downloads.js';
import { At, Id, NamePrefix, OneOf } from '../http/fields.js';
import { PagingDto, placeOf } from '../http/paging.js';
import type { ShareName } from '../http/shares.js';
import { Moments } from '../moments/moments.js';
import { playerBody } from '../players/player-body.js';
import { lookupName } from '../rules/names.js';
import { invalidField } from '../rules/refusal.js';
import { BOARD_CURSOR, type BoardCursor, cursorsOf, cutOf, spanAround, spanFrom } from './board-pages.js';
import { type BoardSlice, liveRowsAround, liveRowsBeside, liveTopRows } from './live-board.js';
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

  @NamePrefix({
    description: 'Only the rows whose name on the board `at` began so, in any letter case.',
    optional: true,
  })
  search?: string;
}

export class ExportDto extends MomentDto {
  @OneOf(Object.keys(EXPORT_FORMATS), { description: '`players.txt` by default.', optional: true })
  format: ExportFormat = 'players.txt';
}

function checkCombination({ around, cursor, search, at }: LeaderboardDto): void {
  if (around !== undefined && cursor !== undefined) {
    throw invalidField(
      'around',
      'Give around or cursor, not both. To go on from a page, send its cursor alone.',
    );
  }
  if (search === undefined) return;
  if (around !== undefined) throw invalidField('around', 'Give around or search, not both.');
  if (at === undefined) {
    throw invalidField('search', "search needs at. To search today's players, use /players?search=.");
  }
}

/** A page of a past board is cut from the whole of it. */
export function shareOfBoard({ at, cursor }: Record<string, unknown>): ShareName | undefined {
  const place = typeof cursor === 'string' ? placeOf(cursor, BOARD_CURSOR) : undefined;
  return (place?.position ?? at) === undefined ? undefined : 'boards';
}

export class GetLeaderboard extends Query<Leaderboard> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: Readonly<LeaderboardDto>,
    readonly signal?: AbortSignal,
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

  async execute({ league, wanted, signal }: GetLeaderboard): Promise<Leaderboard> {
    checkCombination(wanted);
    const { limit, around, search } = wanted;
    const cursor = placeOf(wanted.cursor, BOARD_CURSOR);
    const past = cursor?.position ?? wanted.at;
    const { rows, position, at, total } = await (past === undefined
      ? this.liveSlice(league, wanted, cursor)
      : this.pastBoard(league, past, search, signal));

    const span = around === undefined ? spanFrom(rows, cursor, limit) : spanAround(rows, around, limit);
    const cursors = cursorsOf(rows, span, past === undefined ? undefined : position);
    return { items: rows.slice(...span).map(playerBody), ...cursors, position, at, total };
  }

  /** The page, and a row more on each side of it, to learn whether the board goes on. */
  private liveSlice(
    { leagueId }: OpenLeague,
    { around, limit }: LeaderboardDto,
    cursor: BoardCursor | undefined,
  ): Promise<BoardSlice> {
    if (around !== undefined) return liveRowsAround(this.database, leagueId, around, limit + 1);
    if (!cursor) return liveTopRows(this.database, leagueId, limit + 1);
    const counts = cursor.up ? { above: limit + 1, below: 1 } : { above: 1, below: limit + 1 };
    return liveRowsBeside(this.database, leagueId, cutOf(cursor), counts);
  }

  private async pastBoard(
    league: OpenLeague,
    at: ApiAt,
    search: string | undefined,
    signal?: AbortSignal,
  ): Promise<BoardSlice> {
    const point = await this.moments.pointOf(league, at);
    const board = await this.boards.at(league, point.position, signal);
    const prefix = lookupName(search ?? '');
    const rows = prefix ? board.filter(({ name }) => lookupName(name).startsWith(prefix)) : board;
    return { ...point, total: board.length, rows };
  }
}

export type BoardFile = Download & { chunks: AsyncIterable<string> };

export class ExportBoard extends Query<BoardFile> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: ExportDto,
    readonly signal?: AbortSignal,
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

  async execute({ league, wanted: { format, at }, signal }: ExportBoard): Promise<BoardFile> {
    const { position } = await this.moments.pointOf(league, at);
    return { ...EXPORT_FORMATS[format], position, chunks: this.render(league, position, format, signal) };
  }

  private async *render(
    league: OpenLeague,
    position: number,
    format: ExportDto['format'],
    signal?: AbortSignal,
  ): AsyncGenerator<string> {
    const rows = await this.boards.at(league, position, signal);
    yield* renderBoard(format, { league: league.slug, position, rows });
  }
}
