import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { embeddedBoard } from '../../../formats/embedded-board.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Name, Slug, WholeNumber } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import { wholeSlice } from '../board.js';
import { Boards } from '../boards.js';
import { Period } from './get-leaderboard.js';

export class EmbedDto {
  @Slug({ description: "The league's `homeBoard` by default.", optional: true })
  board?: string;

  @Period()
  period?: string;

  @Name({ description: 'That group alone.', optional: true })
  group?: string;

  @WholeNumber(1, 100, { description: 'Rows; 10 by default.', optional: true, inQuery: true })
  limit = 10;
}

export class EmbedBoard extends queryOf<
  string,
  { league: OpenLeague; wanted: EmbedDto; signal?: AbortSignal }
>() {}

@QueryHandler(EmbedBoard)
export class EmbedBoardHandler implements IQueryHandler<EmbedBoard> {
  constructor(private readonly boards: Boards) {}

  async execute({ league, wanted, signal }: EmbedBoard): Promise<string> {
    const { board: label = league.settings.homeBoard, period, group, limit } = wanted;
    const board = await this.boards.find(league, label, wanted);
    const top =
      group === undefined
        ? await board.live({ window: { is: 'top', count: limit }, period, withExternalIds: false })
        : await wholeSlice(await board.whole({ period }), group, signal);
    const title = [
      league.settings.title ?? league.slug,
      board.type !== 'points' && (await board.title()),
      top.period,
      group,
    ];
    const rows = top.rows.slice(0, limit).map((row) => ({ ...row, figure: board.textOf(row) }));
    return embeddedBoard(title.filter(Boolean).join(' · '), board.measure, rows);
  }
}
