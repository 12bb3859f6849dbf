import { type IQueryHandler, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { IntersectionType, OmitType, PickType } from '@nestjs/swagger';
import { Database } from '../../../database/database.js';
import { whoIsWho } from '../../../domain/players/who-is-who.js';
import { invalidField } from '../../../domain/refusal.js';
import { readGradebookFile } from '../../../formats/gradebook-file/index.js';
import type { GradebookReport, LeftOut } from '../../../formats/gradebook-report.js';
import type { FilePlayer } from '../../../formats/player-file/index.js';
import type { OpenLeague } from '../../../http/caller.js';
import type { Download } from '../../../http/downloads.js';
import { Slug, Text } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { Boards, ExportDto, gradebookBoard, ofGroup } from '../../leaderboard/index.js';
import { ImportDto, membersLike } from '../../players/index.js';
import { GetTournament } from '../../tournaments/index.js';

export class GradebookDto extends IntersectionType(
  OmitType(ExportDto, ['format', 'board']),
  PickType(ImportDto, ['nameColumn', 'idColumn', 'skipLines', 'sheet', 'encoding']),
) {
  @Text(1, 500, {
    description:
      'The column for the marks: its heading, which is added if the file lacks it, or its number from 1.',
    example: 'Contest',
  })
  column!: string;

  @Slug({ description: 'The board whose figures are the marks: the `homeBoard` by default.', optional: true })
  board?: string;

  @Slug({ description: "In place of a board: this tournament's scores.", optional: true })
  tournament?: string;
}

export type FilledGradebook = Download & { report: GradebookReport };

export class FillGradebook extends queryOf<
  FilledGradebook,
  { league: OpenLeague; wanted: GradebookDto; bytes: Buffer; signal: AbortSignal }
>() {}

interface Marks {
  position: number;
  byPlayer: Map<string, { name: string; mark: number }>;
}

const OF_BOARDS = ['board', 'at', 'from', 'period', 'group'] as const;

function leftOut(people: (Pick<FilePlayer, 'name' | 'sharedName'> & { line?: number })[]): LeftOut {
  const first = people.map(({ name, sharedName = name, line }) => ({ name: sharedName, line }));
  return { count: people.length, first };
}

@QueryHandler(FillGradebook)
export class FillGradebookHandler implements IQueryHandler<FillGradebook> {
  constructor(
    private readonly database: Database,
    private readonly boards: Boards,
    private readonly queries: QueryBus,
  ) {}

  async execute({ league, wanted, bytes, signal }: FillGradebook): Promise<FilledGradebook> {
    const { column, nameColumn, idColumn, skipLines, sheet, encoding, tournament } = wanted;
    const { position, byPlayer } = await (tournament === undefined
      ? this.marksOfBoard(league, wanted, signal)
      : this.marksOfTournament(league, tournament, wanted));
    const file = await readGradebookFile(bytes, { column, nameColumn, idColumn, skipLines, sheet, encoding });
    const matches = whoIsWho(file.people, await membersLike(this.database, league.leagueId, file.people));

    const marks = new Map<number, number>();
    const [unmatched, unranked]: [FilePlayer[], FilePlayer[]] = [[], []];
    for (const row of file.people) {
      const match = matches.get(row);
      const result = match && byPlayer.get(match.player.id);
      if (!match?.isSure) unmatched.push(row);
      else if (!result) unranked.push(row);
      else {
        marks.set(row.line, result.mark);
        byPlayer.delete(match.player.id);
      }
    }
    return {
      contentType: file.contentType,
      fileName: file.fileName,
      position,
      chunks: [await file.fill(marks)],
      report: {
        column: file.column + 1,
        added: file.isColumnNew,
        filled: marks.size,
        unmatched: leftOut(unmatched),
        unranked: leftOut(unranked),
        missing: leftOut([...byPlayer.values()]),
      },
    };
  }

  private async marksOfBoard(league: OpenLeague, wanted: GradebookDto, signal: AbortSignal): Promise<Marks> {
    const board = await this.boards.find(league, gradebookBoard(league, wanted), wanted);
    const { position, rows } = await board.whole(wanted);
    const ranked = ofGroup(await rows(signal), wanted.group);
    return {
      position,
      byPlayer: new Map(ranked.map((row) => [row.id, { name: row.name, mark: board.figureOf(row) }])),
    };
  }

  private async marksOfTournament(league: OpenLeague, label: string, wanted: GradebookDto): Promise<Marks> {
    const stray = OF_BOARDS.find((option) => wanted[option] !== undefined);
    if (stray) throw invalidField(stray, `${stray} cannot be given with tournament.`);
    const { standings } = await this.queries.execute(new GetTournament({ league, label }));
    return {
      position: league.position,
      byPlayer: new Map(standings.map(({ playerId, name, score }) => [playerId, { name, mark: score }])),
    };
  }
}
