import { Controller } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { BoardEntry, PlayerRating } from '../client/contract.js';
import { type OpenLeague, TheId, TheLeague } from '../http/caller.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { itemsOf } from '../http/schemas.js';
import { GetRatings, ListBoards } from './ratings.queries.js';

@ApiTags('Leaderboard')
@Controller()
export class RatingsController {
  constructor(private readonly queries: QueryBus) {}

  @Route('GET', `${LEAGUE_PATH}/boards`, {
    summary: 'The points board, and each kind that has a rated game',
    need: 'read',
    answer: { json: itemsOf('Board') },
    sameForAll: true,
  })
  listBoards(@TheLeague() league: OpenLeague): Promise<{ items: BoardEntry[] }> {
    return this.queries.execute(new ListBoards(league));
  }

  @Route('GET', `${LEAGUE_PATH}/players/:id/ratings`, {
    summary: "A player's ratings, and what their latest games did to each",
    need: 'read',
    answer: { json: itemsOf('PlayerRating') },
    sameForAll: true,
    refusals: ['player-not-found'],
  })
  getRatings(
    @TheLeague() league: OpenLeague,
    @TheId('player') id: string,
  ): Promise<{ items: PlayerRating[] }> {
    return this.queries.execute(new GetRatings(league, id));
  }
}
