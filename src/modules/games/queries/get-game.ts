import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import type { OpenLeague } from '../../../http/caller.js';
import { PlayerId } from '../../../http/fields.js';
import { queryOf } from '../../../http/query.js';
import type { Game } from '../dto/game.dto.js';
import type { Viewer } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';

export class ViewerDto {
  @PlayerId({
    description: 'For organisers: the player whose `view` and `legalMoves` to give.',
    optional: true,
  })
  playerId?: string;
}

export class GetGame extends queryOf<Game, { league: OpenLeague; viewer: Viewer; gameId: string }>() {}

@QueryHandler(GetGame)
export class GetGameHandler implements IQueryHandler<GetGame> {
  constructor(private readonly reader: GameReader) {}

  execute({ league, viewer, gameId }: GetGame): Promise<Game> {
    return this.reader.one(league, gameId, viewer);
  }
}
