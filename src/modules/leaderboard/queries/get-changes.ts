import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { REASONS } from '../../../domain/players/standing.js';
import { invalidField } from '../../../domain/refusal.js';
import { EXPORT_FORMATS } from '../../../formats/board-export.js';
import { changesCsv, changesJson } from '../../../formats/changes-export.js';
import type { Period, PlayerChange, Point } from '../../../formats/shapes.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Name, OneOf, Slug } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { PeriodDto, PositionResolver } from '../../leagues/index.js';
import { type Board, type RankedRow, wholeSlice } from '../board.js';
import { Boards } from '../boards.js';
import { type ByReason, sumsByReason } from '../sums.js';
import type { BoardFile } from './export-board.js';

export class ChangesDto extends PeriodDto {
  @Slug({
    description: '`points` by default, or a kind of game: `points` is then its rating, with no reasons.',
    optional: true,
  })
  board?: string;

  @Name({ description: 'That group alone, ranked among themselves.', optional: true })
  group?: string;

  @OneOf(['json', 'csv'], { description: '`json` by default.', optional: true })
  format: 'json' | 'csv' = 'json';
}

export class GetChanges extends queryOf<
  BoardFile,
  { league: OpenLeague; wanted: ChangesDto; signal?: AbortSignal }
>() {}

/** The later board, and then those who have left it. */
function* changesBetween(
  board: Board,
  earlier: readonly RankedRow[],
  later: readonly RankedRow[],
  sums: ReadonlyMap<string, ByReason>,
): Generator<PlayerChange> {
  const gone = new Map(earlier.map((row) => [row.id, row]));
  const placeOf = (row?: RankedRow): PlayerChange['after'] =>
    row ? { rank: row.rank, points: board.figureOf(row) } : null;
  const change = ({ id, name }: RankedRow, before?: RankedRow, after?: RankedRow): PlayerChange => ({
    id,
    name,
    formerName: before?.name === name ? undefined : before?.name,
    before: placeOf(before),
    after: placeOf(after),
    byReason: sums.get(id) ?? {},
  });
  for (const row of later) {
    yield change(row, gone.get(row.id), row);
    gone.delete(row.id);
  }
  for (const row of gone.values()) yield change(row, row);
}

@QueryHandler(GetChanges)
export class GetChangesHandler implements IQueryHandler<GetChanges> {
  constructor(
    private readonly database: Database,
    private readonly positions: PositionResolver,
    private readonly boards: Boards,
  ) {}

  async execute(query: GetChanges): Promise<BoardFile> {
    const { format } = query.wanted;
    const board = await this.boards.find(query.league, query.wanted.board);
    if (board.type === 'score')
      throw invalidField(
        'board',
        'Only points and ratings can be compared. Export a score board at each moment.',
      );
    const period = await this.positions.periodOf(query.league, query.wanted);
    const { contentType } = EXPORT_FORMATS[format];
    return {
      contentType,
      fileName: `changes.${format}`,
      position: period.to.position,
      chunks: this.render(query, board, period),
    };
  }

  private async *render(
    { league, wanted, signal }: GetChanges,
    board: Board,
    period: Period,
  ): AsyncGenerator<string> {
    const rowsAt = async ({ position }: Point): Promise<readonly RankedRow[]> =>
      (await wholeSlice(await board.whole({ at: position }), wanted.group, signal)).rows;
    const hasReasons = board.type === 'points';
    const changes = changesBetween(
      board,
      await rowsAt(period.from),
      await rowsAt(period.to),
      hasReasons ? await sumsByReason(this.database, league.leagueId, period, signal) : new Map(),
    );
    yield* wanted.format === 'csv'
      ? changesCsv(changes, board.measure, hasReasons ? REASONS : [])
      : changesJson(period, changes);
  }
}
