import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Reader } from '../access/privacy.js';
import type { At as ApiAt, ExportFormat, GradebookFormat } from '../client/contract.js';
import { Database } from '../database/database.js';
import { renderBoard } from '../formats/board-export.js';
import { gainSheet, pointsSheet, ratingSheet } from '../formats/sheet.js';
import type { OpenLeague } from '../http/caller.js';
import type { Download } from '../http/downloads.js';
import { At, Name, OneOf, Slug } from '../http/fields.js';
import { invalidField } from '../rules/refusal.js';
import { BoardViews, kindOfBoard } from './board-views.js';
import { MomentDto } from './leaderboard.queries.js';
import { checkMayExport, FILES, sheetFile } from './sheet-files.js';

export class BoardChoiceDto extends MomentDto {
  @Slug({ description: '`points` by default, or a kind of game for its ratings.', optional: true })
  board?: string;
}

export class ExportDto extends BoardChoiceDto {
  @OneOf(Object.keys(FILES), {
    description:
      '`players.txt` by default, and `csv` for ratings. The gradebooks are for organisers and auditors.',
    optional: true,
  })
  format?: ExportFormat | GradebookFormat;

  @At('Ranks by `gain`: what games and awards gave after this, less voids. ')
  from?: ApiAt;

  @Name({ description: 'That group alone, ranked among themselves.', optional: true })
  group?: string;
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
    private readonly views: BoardViews,
  ) {}

  async execute({ league, wanted, reader, signal }: ExportBoard): Promise<BoardFile> {
    const { database } = this;
    const kind = kindOfBoard(wanted.board);
    const { format = kind === undefined ? 'players.txt' : 'csv', from } = wanted;
    checkMayExport(format, reader);
    if (kind !== undefined && format === 'players.txt')
      throw invalidField('format', 'players.txt holds points. Ask for a rating board as table, csv or json.');
    const { position, rows: read } = await this.views.find(league, wanted);
    const about = { league: league.slug, position };

    async function* chunks(): AsyncGenerator<string | Buffer> {
      const rows = await read(signal);
      if (format === 'players.txt')
        return yield* renderBoard(format, {
          ...about,
          rows: from === undefined ? rows : rows.map((row) => ({ ...row, points: row.total ?? 0 })),
        });
      if ((kind ?? from) === undefined && format !== 'gradebook.csv' && format !== 'gradebook.xlsx')
        return yield* renderBoard(format, { ...about, rows });
      const sheet =
        kind === undefined
          ? (from === undefined ? pointsSheet : gainSheet)(about, rows)
          : ratingSheet({ ...about, board: kind }, rows);
      yield* sheetFile(database, league.leagueId, reader, format, sheet);
    }
    return { ...FILES[format], position, chunks: chunks() };
  }
}
