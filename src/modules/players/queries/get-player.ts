import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { playerNotFound } from '../../../domain/state.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { Reader } from '../../auth/index.js';
import type { Player } from '../dto/player.dto.js';
import { playerBody } from '../player-body.js';
import { findPlayers, playersWhere } from './list-players.js';

export class GetPlayer extends queryOf<Player, { league: OpenLeague; playerId: string; reader: Reader }>() {}

@QueryHandler(GetPlayer)
export class GetPlayerHandler implements IQueryHandler<GetPlayer> {
  constructor(private readonly database: Database) {}

  async execute({ league, playerId, reader }: GetPlayer): Promise<Player> {
    const [player] = await findPlayers(
      this.database,
      playersWhere('id = $2 OFFSET 0'),
      [league.leagueId, playerId],
      reader,
    );
    if (!player) throw playerNotFound(playerId);
    return playerBody(player, league.settings);
  }
}
