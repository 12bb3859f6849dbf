import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import type { BoardRow } from '../../../domain/players/standing.js';
import { EXPORT_FORMATS } from '../../../formats/board-export.js';
import { changesCsv, changesJson } from '../../../formats/changes-export.js';
import type { Period, PlayerChange } from '../../../formats/shapes.js';
import type { OpenLeague } from '../../../http/caller.js';
import { OneOf } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { PeriodDto, PositionResolver } from '../../leagues/index.js';
import { type ByReason, sumsByReason } from '../sums.js';
import { WholeBoards } from '../whole-boards.js';
import type { BoardFile } from './export-board.js';

export class ChangesDto extends PeriodDto {
  @OneOf(['json', 'csv'], { description: '`json` by default.', optional: true })
  format: 'json' | 'csv' = 'json';
}

export class GetChanges extends queryOf<
  BoardFile,
  { league: OpenLeague; wanted: ChangesDto; signal?: AbortSignal }
>() {}

/** The later board, and then those who have left it. */
function* changesBetween(
  earlier: readonly BoardRow[],
  later: readonly BoardRow[],
  sums: ReadonlyMap<string, ByReason>,
): Generator<PlayerChange> {
  const gone = new Map(earlier.map((row) => [row.id, row]));
  const placeOf = (row?: BoardRow): PlayerChange['after'] =>
    row ? { rank: row.rank, points: row.points } : null;
  const change = ({ id, name }: BoardRow, before?: BoardRow, after?: BoardRow): PlayerChange => ({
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
    private readonly boards: WholeBoards,
  ) {}

  async execute(query: GetChanges): Promise<BoardFile> {
    const { format } = query.wanted;
    const period = await this.positions.periodOf(query.league, query.wanted);
    const { contentType } = EXPORT_FORMATS[format];
    return {
      contentType,
      fileName: `changes.${format}`,
      position: period.to.position,
      chunks: this.render(query, period),
    };
  }

  private async *render({ league, wanted, signal }: GetChanges, period: Period): AsyncGenerator<string> {
    const changes = changesBetween(
      await this.boards.at(league, period.from.position, signal),
      await this.boards.at(league, period.to.position, signal),
      await sumsByReason(this.database, league.leagueId, period, signal),
    );
    yield* wanted.format === 'csv' ? changesCsv(changes) : changesJson(period, changes);
  }
}
