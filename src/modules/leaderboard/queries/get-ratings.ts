import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { BoardEntry, PlayerRating } from '../client/contract.js';
import { Database } from '../database/database.js';
import { oneRow } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import { EventRow } from '../ledger/entities.js';
import { namesOf } from '../players/player-body.js';
import { playerCountSql } from '../ranks/ranks.js';
import { POINTS_BOARD } from '../rules/standing.js';
import { playerNotFound } from '../rules/state.js';
import { Ladders } from './ladders.js';

const GAMES_SHOWN = 200;

export class ListBoards extends Query<{ items: BoardEntry[] }> {
  constructor(readonly league: OpenLeague) {
    super();
  }
}

@QueryHandler(ListBoards)
export class ListBoardsHandler implements IQueryHandler<ListBoards> {
  constructor(
    private readonly database: Database,
    private readonly ladders: Ladders,
  ) {}

  async execute({ league }: ListBoards): Promise<{ items: BoardEntry[] }> {
    const { players } = await oneRow(
      this.database.query<{ players: number }>(`SELECT ${playerCountSql()} AS players`, [league.leagueId], {
        prepared: true,
      }),
    );
    const items = [{ board: POINTS_BOARD, title: 'Points', players }];
    for (const board of await this.ladders.kindsOf(league)) {
      const rated = await this.ladders.live(
        league,
        board,
        ({ ladder }) => ladder.games > 0 && ladder.rows.length,
      );
      if (rated !== false) items.push({ board, title: this.ladders.titleOf(league, board), players: rated });
    }
    return { items };
  }
}

export class GetRatings extends Query<{ items: PlayerRating[] }> {
  constructor(
    readonly league: OpenLeague,
    readonly playerId: string,
  ) {
    super();
  }
}

@QueryHandler(GetRatings)
export class GetRatingsHandler implements IQueryHandler<GetRatings> {
  constructor(
    private readonly database: Database,
    private readonly ladders: Ladders,
  ) {}

  async execute({ league, playerId }: GetRatings): Promise<{ items: PlayerRating[] }> {
    if ((await namesOf(this.database, league.leagueId, [playerId])).size === 0)
      throw playerNotFound(playerId);
    const items = [];
    for (const board of await this.ladders.kindsOf(league)) {
      const found = await this.ladders.live(league, board, ({ ladder }) => {
        const rung = ladder.rungOf(playerId);
        return (
          rung && {
            rank: ladder.rankOf(rung),
            rating: rung.points,
            played: rung.played,
            steps: ladder.stepsOf(playerId, GAMES_SHOWN),
          }
        );
      });
      if (!found) continue;
      const { steps, ...standing } = found;
      const ends = await this.database.table(EventRow).find(
        this.database,
        league,
        steps.map(({ position }) => ({ position })),
      );
      const endAt = new Map(ends.map((end) => [end.position, end]));
      const games = steps.map(({ position, ...step }) => ({
        gameId: endAt.get(position)?.gameId ?? '',
        at: endAt.get(position)?.at ?? '',
        ...step,
      }));
      items.push({ board, title: this.ladders.titleOf(league, board), ...standing, games });
    }
    return { items };
  }
}
