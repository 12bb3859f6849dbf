import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { mayInspect, type Reader } from '../access/privacy.js';
import type { At as ApiAt, ExportFormat, GradebookFormat, Leaderboard } from '../client/contract.js';
import { Database } from '../database/database.js';
import { EXPORT_FORMATS, renderBoard } from '../formats/board-export.js';
import { chunksOf } from '../formats/chunks.js';
import {
  type Gradebook,
  GRADEBOOK_FORMATS,
  gradebookCsv,
  gradebookWorkbook,
  MOST_WORKBOOK_ROWS,
} from '../formats/gradebook.js';
import { keyRequired, type OpenLeague } from '../http/caller.js';
import type { Download } from '../http/downloads.js';
import { At, Id, NamePrefix, OneOf } from '../http/fields.js';
import { PagingDto, placeOf } from '../http/paging.js';
import type { ShareName } from '../http/shares.js';
import { Moments } from '../moments/moments.js';
import { externalIdsOf } from '../players/external-ids.js';
import { playerBody } from '../players/player-body.js';
import { lookupName } from '../rules/names.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import { BOARD_CURSOR, type BoardCursor, cursorsOf, cutOf, spanAround, spanFrom } from './board-pages.js';
import { type BoardSlice, liveRowsAround, liveRowsBeside, liveTopRows } from './live-board.js';
import { WholeBoards } from './whole-boards.js';

const FILES = { ...EXPORT_FORMATS, ...GRADEBOOK_FORMATS };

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
  @OneOf(Object.keys(FILES), {
    description: '`players.txt` by default. The gradebooks are for organisers and auditors.',
    optional: true,
  })
  format: ExportFormat | GradebookFormat = 'players.txt';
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

export type BoardFile = Download & { chunks: AsyncIterable<string | Buffer> };

export class ExportBoard extends Query<BoardFile> {
  constructor(
    readonly league: OpenLeague,
    readonly wanted: ExportDto,
    readonly reader: Reader,
    readonly signal?: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(ExportBoard)
export class ExportBoardHandler implements IQueryHandler<ExportBoard> {
  constructor(
    private readonly database: Database,
    private readonly moments: Moments,
    private readonly boards: WholeBoards,
  ) {}

  async execute(query: ExportBoard): Promise<BoardFile> {
    const {
      league,
      wanted: { format, at },
      reader,
    } = query;
    if (format in GRADEBOOK_FORMATS && !mayInspect(reader))
      throw reader
        ? new Refusal('forbidden', 'A gradebook holds external ids, and is for organisers and auditors.')
        : keyRequired();
    const { position } = await this.moments.pointOf(league, at);
    return { ...FILES[format], position, chunks: this.render(query, position) };
  }

  private async *render(
    { league, wanted: { format }, reader, signal }: ExportBoard,
    position: number,
  ): AsyncGenerator<string | Buffer> {
    const rows = await this.boards.at(league, position, signal);
    if (format !== 'gradebook.csv' && format !== 'gradebook.xlsx')
      return yield* renderBoard(format, { league: league.slug, position, rows });
    if (format === 'gradebook.xlsx' && rows.length > MOST_WORKBOOK_ROWS)
      throw new Refusal(
        'limit-exceeded',
        `A workbook holds at most ${MOST_WORKBOOK_ROWS.toLocaleString('en')} players. Ask for gradebook.csv.`,
      );
    const gradebook: Gradebook = { headings: ['Rank', 'Points', 'Played', 'Won', 'Lost', 'Tied'], rows: [] };
    for (const chunk of chunksOf(rows)) {
      const externalIds = await externalIdsOf(
        this.database,
        league.leagueId,
        reader,
        chunk.map(({ id }) => id),
      );
      for (const { id, name, group, rank, points, played, won, lost, tied } of chunk)
        gradebook.rows.push({
          externalId: externalIds.get(id),
          name,
          group,
          figures: [rank, points, played, won, lost, tied],
        });
    }
    if (format === 'gradebook.csv') yield* gradebookCsv(gradebook);
    else yield await gradebookWorkbook(gradebook);
  }
}
