import type { Sql } from '../../database/sql.js';
import { renderBoard } from '../../formats/board-export.js';
import type { ExportFormat } from '../../formats/shapes.js';
import { gainSheet, pointsSheet, type Sheet } from '../../formats/sheet.js';
import type { OpenLeague } from '../../http/caller.js';
import { playerBody } from '../players/index.js';
import type { BoardViews, ViewedRow } from './board-views.js';
import type {
  Board,
  BoardChoice,
  BoardSlice,
  ExportHeading,
  LiveRead,
  RankedRow,
  WholeBoard,
} from './board.js';
import type { BoardPlayer } from './dto/board.dto.js';
import { livePointsRows } from './live-board.js';

type Row = ViewedRow & RankedRow;

/** The board of points, or with `from` of gains. */
export class PointsBoard implements Board<Row> {
  readonly type = 'points';
  readonly measure = 'Points';
  readonly decimals = 0;
  readonly hasPeriods = false;

  constructor(
    private readonly sql: Sql,
    private readonly views: BoardViews,
    private readonly league: OpenLeague,
  ) {}

  title(): string {
    return 'Points';
  }

  live(read: LiveRead): Promise<BoardSlice<Row>> {
    return livePointsRows(this.sql, this.league.leagueId, read);
  }

  whole({ at, from }: BoardChoice): Promise<WholeBoard<Row>> {
    return this.views.find(this.league, { at, from });
  }

  bodiesOf(rows: readonly Row[]): BoardPlayer[] {
    return rows.map((row) => {
      const { points, total, overallRank } = row;
      const body = playerBody(
        { ...row, points: total ?? points, externalId: row.externalId ?? undefined },
        this.league.settings,
      );
      return Object.assign(body, { overallRank, gain: total === undefined ? undefined : points });
    });
  }

  figureOf({ points }: Row): number {
    return points;
  }

  textOf({ points }: Row): string {
    return points.toLocaleString('en');
  }

  sheetOf(heading: ExportHeading, rows: readonly Row[], { from }: BoardChoice): Sheet {
    return (from === undefined ? pointsSheet : gainSheet)(heading, rows);
  }

  fileOf(
    format: ExportFormat,
    heading: ExportHeading,
    rows: readonly Row[],
    { from }: BoardChoice,
  ): Iterable<string> | undefined {
    if (from === undefined) return renderBoard(format, { ...heading, rows });
    if (format !== 'players.txt') return undefined;
    return renderBoard(format, { ...heading, rows: rows.map((row) => ({ ...row, points: row.total ?? 0 })) });
  }
}
