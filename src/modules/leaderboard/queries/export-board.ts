import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { invalidField } from '../../../domain/refusal.js';
import { isGradebook } from '../../../formats/gradebook.js';
import type { At as ApiAt, ExportFormat, GradebookFormat } from '../../../formats/shapes.js';
import type { Caller, OpenLeague } from '../../../http/caller.js';
import type { Download } from '../../../http/downloads.js';
import { At, Name, OneOf } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { mayUseExternalIds } from '../../auth/index.js';
import { ofGroup } from '../board.js';
import { Boards } from '../boards.js';
import { withExternalIds } from '../external-id-rows.js';
import { checkMayExport, FILES, gradebookBoard, sheetFile } from '../sheet-files.js';
import { BoardChoiceDto } from './get-leaderboard.js';

export class ExportDto extends BoardChoiceDto {
  @OneOf(Object.keys(FILES), {
    description:
      '`players.txt` by default, and `csv` for ratings and scores. The gradebooks are for organisers and auditors, and are of the `homeBoard` unless `board` or `from` is given.',
    optional: true,
  })
  format?: ExportFormat | GradebookFormat;

  @At('Ranks by `gain`: what games and awards gave after this, less voids. ')
  from?: ApiAt;

  @Name({ description: 'That group alone, ranked among themselves.', optional: true })
  group?: string;
}

export type BoardFile = Download & { chunks: AsyncIterable<string | Buffer> };

export class ExportBoard extends queryOf<
  BoardFile,
  { league: OpenLeague; wanted: ExportDto; reader?: Caller; signal?: AbortSignal }
>() {}

@QueryHandler(ExportBoard)
export class ExportBoardHandler implements IQueryHandler<ExportBoard> {
  constructor(
    private readonly database: Database,
    private readonly boards: Boards,
  ) {}

  async execute({ league, wanted, reader, signal }: ExportBoard): Promise<BoardFile> {
    const { database } = this;
    const { leagueId } = league;
    if (wanted.format) checkMayExport(wanted.format, reader);
    const label = isGradebook(wanted.format) ? gradebookBoard(league, wanted) : wanted.board;
    const board = await this.boards.find(league, label, wanted);
    const { format = board.type === 'points' ? 'players.txt' : 'csv' } = wanted;
    if (board.type !== 'points' && format === 'players.txt')
      throw invalidField(
        'format',
        `players.txt holds points. Ask for a ${board.type} board as table, csv or json.`,
      );
    const { position, period, rows: read } = await board.whole(wanted);
    const heading = { league: league.slug, position, period };

    async function* chunks(): AsyncGenerator<string | Buffer> {
      let rows = ofGroup(await read(signal), wanted.group);
      if (format === 'json' && mayUseExternalIds(reader))
        rows = await withExternalIds(database, leagueId, reader, rows);
      const ownForm = isGradebook(format) ? undefined : board.fileOf?.(format, heading, rows, wanted);
      if (ownForm) yield* ownForm;
      else if (format !== 'players.txt')
        yield* sheetFile(database, leagueId, reader, format, board.sheetOf(heading, rows, wanted));
    }
    return { ...FILES[format], position, chunks: chunks() };
  }
}
