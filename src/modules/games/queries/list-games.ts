import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Game, Kind, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { Parameters } from '../database/sql.js';
import type { Caller, OpenLeague } from '../http/caller.js';
import { pageOf, placeOf } from '../http/paging.js';
import { Projections } from '../ledger/projection.js';
import { uuid } from '../rules/fields.js';
import { GameSet } from '../rules/game-set.js';
import { LIMITS } from '../rules/limits.js';
import { type Viewer, viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import { gameSearchSql } from './game-search.js';
import type { GameFilterDto } from './games.dto.js';
import { GAME_ROWS } from './games.projection.js';

export class GetGame extends Query<Game> {
  constructor(
    readonly league: OpenLeague,
    readonly viewer: Viewer,
    readonly gameId: string,
  ) {
    super();
  }
}

@QueryHandler(GetGame)
export class GetGameHandler implements IQueryHandler<GetGame> {
  constructor(private readonly reader: GameReader) {}

  execute({ league, viewer, gameId }: GetGame): Promise<Game> {
    return this.reader.one(league, gameId, viewer);
  }
}

export class ListGames extends Query<Page<Game>> {
  constructor(
    readonly league: OpenLeague,
    readonly caller: Caller | undefined,
    readonly filter: GameFilterDto,
  ) {
    super();
  }
}

@QueryHandler(ListGames)
export class ListGamesHandler implements IQueryHandler<ListGames> {
  constructor(
    private readonly database: Database,
    private readonly reader: GameReader,
    private readonly projections: Projections,
  ) {}

  async execute({ league, caller, filter }: ListGames): Promise<Page<Game>> {
    const { turnOf, playerId, status, kind, debug, limit } = filter;
    if (debug !== undefined) this.projections.checkBuilt(league, GAME_ROWS, 3);
    const parameters = new Parameters([league.leagueId]);
    const search = {
      statuses: status && [status],
      kind,
      debug,
      playerId,
      openFor: turnOf ?? (status === 'waiting' || status === 'playing' ? playerId : undefined),
      before: placeOf(filter.cursor, uuid),
      // Whose turn it is only the game can tell, and a player has few open ones.
      limit: turnOf ? LIMITS.openGamesPerPlayer + LIMITS.runningTournaments : limit + 1,
    };
    const text = gameSearchSql(search, parameters);
    const games = await this.reader.many(
      league,
      await this.database.query(text, parameters.values),
      viewerOf(caller),
    );
    return pageOf(
      games.filter(({ toMove }) => !turnOf || toMove.includes(turnOf)),
      limit,
      ({ id }) => id,
    );
  }
}

export class ListKinds extends Query<{ items: Kind[] }> {}

@QueryHandler(ListKinds)
export class ListKindsHandler implements IQueryHandler<ListKinds> {
  constructor(private readonly games: GameSet) {}

  execute(): Promise<{ items: Kind[] }> {
    const items = this.games.offered.map(({ kind, title, rules, seats: { min, max } }) => ({
      kind,
      title,
      rules,
      seats: { min, max },
    }));
    return Promise.resolve({ items });
  }
}
