import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { oneRow } from '../../../database/sql.js';
import { POINTS_BOARD } from '../../../domain/players/standing.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { playerCountSql } from '../../leagues/index.js';
import { Boards } from '../boards.js';
import type { BoardEntry } from '../dto/board.dto.js';
import { Ladders } from '../ratings/ladders.js';

export class ListBoards extends queryOf<{ items: BoardEntry[] }, { league: OpenLeague }>() {}

@QueryHandler(ListBoards)
export class ListBoardsHandler implements IQueryHandler<ListBoards> {
  constructor(
    private readonly database: Database,
    private readonly ladders: Ladders,
    private readonly boards: Boards,
  ) {}

  async execute({ league }: ListBoards): Promise<{ items: BoardEntry[] }> {
    const { players } = await oneRow(
      this.database.query<{ players: number }>(`SELECT ${playerCountSql()} AS players`, [league.leagueId], {
        prepared: true,
      }),
    );
    const items: BoardEntry[] = [{ board: POINTS_BOARD, type: 'points', title: 'Points', players }];
    for (const board of await this.ladders.kindsOf(league)) {
      const rated = await this.ladders.live(
        league,
        board,
        ({ ladder }) => ladder.games > 0 && ladder.rows.length,
      );
      if (rated !== false)
        items.push({ board, type: 'rating', title: this.ladders.titleOf(league, board), players: rated });
    }
    for (const source of this.boards.sources) items.push(...(await source.list(league)));
    return { items };
  }
}
