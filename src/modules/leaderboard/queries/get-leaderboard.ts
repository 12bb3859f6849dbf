import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { At as ApiAt, Leaderboard, Player, RatedPlayer } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { At, Id, Name, NamePrefix } from '../http/fields.js';
import { PagingDto, placeOf } from '../http/paging.js';
import type { ShareName } from '../http/shares.js';
import { playerBody } from '../players/player-body.js';
import { Ladders } from '../ratings/ladders.js';
import { lookupName, wordsOf } from '../rules/names.js';
import { invalidField } from '../rules/refusal.js';
import { BOARD_CURSOR, type BoardCursor, cursorsOf, cutOf, spanAround, spanFrom } from './board-pages.js';
import { BoardViews, type ViewedRow } from './board-views.js';
import { type BoardSlice, liveRowsAround, liveRowsBeside, liveTopRows } from './live-board.js';
import { liveRatedRows } from './live-ratings.js';

export class MomentDto {
  @At()
  at?: ApiAt;
}

export class BoardPageDto extends PagingDto {
  @At()
  at?: ApiAt;

  @Id({ description: 'Gives the page that has this player in its middle.', optional: true })
  around?: string;

  @NamePrefix({
    description: 'Only the rows whose name on the board `at` began so, in any letter case.',
    optional: true,
  })
  search?: string;

  @NamePrefix({
    description: 'Only the rows in whose name each of these words begins some word.',
    optional: true,
  })
  q?: string;

  @Name({ description: 'That group alone, ranked among themselves.', optional: true })
  group?: string;
}

export class LeaderboardDto extends BoardPageDto {
  @At('Ranks by `gain`: what games and awards gave after this, less voids. ')
  from?: ApiAt;
}

function checkCombination(
  { around, cursor, search, q, at, from, group }: LeaderboardDto,
  kind?: string,
): void {
  if (around !== undefined && cursor !== undefined) {
    throw invalidField(
      'around',
      'Give around or cursor, not both. To go on from a page, send its cursor alone.',
    );
  }
  if ((search ?? q) === undefined) return;
  if (around !== undefined) throw invalidField('around', 'Give around or search, not both.');
  if ((at ?? from ?? group ?? kind ?? q) === undefined) {
    throw invalidField('search', "search needs at. To search today's players, use /players?search=.");
  }
}

/** A page of a past board, of gains, of a group or of a search is cut from the whole of it. */
export function shareOfBoard({
  at,
  cursor,
  from,
  group,
  search,
  q,
}: Record<string, unknown>): ShareName | undefined {
  const place = typeof cursor === 'string' ? placeOf(cursor, BOARD_CURSOR) : undefined;
  return (place?.position ?? at ?? from ?? group ?? search ?? q) === undefined ? undefined : 'boards';
}

function matcherOf({ search = '', q = '' }: LeaderboardDto): (row: ViewedRow) => boolean {
  const [prefix, typed] = [lookupName(search), wordsOf(q)];
  return ({ name }) =>
    (!prefix || lookupName(name).startsWith(prefix)) &&
    typed.every((start) => wordsOf(name).some((word) => word.startsWith(start)));
}

function bodyOfRow(row: ViewedRow): Player | RatedPlayer {
  const { id, name, group, rank, points, mu, sigma, played, won, lost, tied, total } = row;
  if (mu !== undefined && sigma !== undefined)
    return { id, name, group: group ?? undefined, rank, rating: points, mu, sigma, played, won, lost, tied };
  return total === undefined ? playerBody(row) : { ...playerBody({ ...row, points: total }), gain: points };
}

export class GetLeaderboard<Row = Player> extends Query<Leaderboard<Row>> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: Readonly<LeaderboardDto>,
    readonly signal?: AbortSignal,
    /** For a rating board. */
    readonly kind?: string,
  ) {
    super();
  }
}

@QueryHandler(GetLeaderboard)
export class GetLeaderboardHandler implements IQueryHandler<GetLeaderboard<Player | RatedPlayer>> {
  constructor(
    private readonly database: Database,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
  ) {}

  async execute(query: GetLeaderboard<Player | RatedPlayer>): Promise<Leaderboard<Player | RatedPlayer>> {
    const { league, wanted, kind } = query;
    checkCombination(wanted, kind);
    const { limit, around } = wanted;
    const cursor = placeOf(wanted.cursor, BOARD_CURSOR);
    const isWhole = shareOfBoard({ ...wanted }) !== undefined;
    const { rows, position, at, total } = await (isWhole
      ? this.wholeBoard(query, cursor)
      : kind === undefined
        ? this.liveSlice(league, wanted, cursor)
        : this.liveRatings(query, kind, cursor));
    const span = around === undefined ? spanFrom(rows, cursor, limit) : spanAround(rows, around, limit);
    const cursors = cursorsOf(rows, span, isWhole ? position : undefined);
    return { items: rows.slice(...span).map(bodyOfRow), ...cursors, position, at, total };
  }

  private async liveRatings(
    { league, wanted }: GetLeaderboard<unknown>,
    kind: string,
    cursor: BoardCursor | undefined,
  ): Promise<BoardSlice> {
    await this.ladders.checkBoard(league, kind);
    return liveRatedRows(this.database, this.ladders, league, kind, {
      centre: wanted.around ?? (cursor && cutOf(cursor)),
      count: wanted.limit + 1,
    });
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

  private async wholeBoard(
    { league, wanted, kind, signal }: GetLeaderboard<unknown>,
    cursor: BoardCursor | undefined,
  ): Promise<BoardSlice> {
    const { rows: read, ...point } = await this.views.find(league, {
      ...wanted,
      board: kind,
      at: cursor?.position ?? wanted.at,
    });
    const board = await read(signal);
    return {
      ...point,
      total: board.length,
      rows: (wanted.search ?? wanted.q) === undefined ? board : board.filter(matcherOf(wanted)),
    };
  }
}
