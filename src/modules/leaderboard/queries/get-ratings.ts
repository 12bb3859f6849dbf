import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { playerNotFound } from '../../../domain/state.js';
import { EventRow } from '../../../event-store/entities.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { namesOf } from '../../players/index.js';
import type { PlayerRating } from '../dto/board.dto.js';
import { Ladders } from '../ratings/ladders.js';

const GAMES_SHOWN = 200;

export class GetRatings extends queryOf<
  { items: PlayerRating[] },
  { league: OpenLeague; playerId: string }
>() {}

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
