import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Game, Kind, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { Parameters } from '../database/sql.js';
import type { Caller, OpenLeague } from '../http/caller.js';
import { pageOf, placeOf } from '../http/paging.js';
import { uuid } from '../rules/fields.js';
import { GameSet } from '../rules/game-set.js';
import { LIMITS } from '../rules/limits.js';
import { type Viewer, viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import type { GameFilterDto } from './games.dto.js';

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

/** The narrowest set of games that an index can give for the filter. */
function candidates({ playerId, turnOf, status }: GameFilterDto, parameters: Parameters): string {
  const seated = turnOf ?? playerId;
  const onlyOpen = turnOf !== undefined || status === 'waiting' || status === 'playing';
  const games = `SELECT id, position, state, player_ids FROM games WHERE ${inUse('games')}`;
  // OFFSET 0 keeps the planner from reading every game in order, in the hope of meeting a few early.
  if (seated === undefined) return onlyOpen ? `${games} AND deadline IS NOT NULL OFFSET 0` : games;
  const player = `${parameters.add(seated)}::uuid`;
  if (!onlyOpen) return `${games} AND player_ids @> ARRAY[${player}] OFFSET 0`;
  return `SELECT game.* FROM json_array_elements((SELECT bids FROM players WHERE ${inUse('players')} AND id = ${player})) AS bid,
    LATERAL (${games} AND id = (bid ->> 'gameId')::uuid LIMIT 1) game`;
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
  ) {}

  async execute({ league, caller, filter }: ListGames): Promise<Page<Game>> {
    const { turnOf, limit } = filter;
    // Whose turn it is only the game can tell, and a player has few open ones.
    const parameters = new Parameters([league.leagueId, turnOf ? LIMITS.openGamesPerPlayer : limit + 1]);
    const tests: [string, string | undefined][] = [
      ['id < ?', placeOf(filter.cursor, uuid)],
      [`state ->> 'status' = ?`, filter.status],
      [`state ->> 'kind' = ?`, filter.kind],
      ['? = ANY (player_ids)', filter.playerId],
    ];
    const conditions = tests.flatMap(([test, value]) =>
      value ? test.replace('?', () => parameters.add(value)) : [],
    );
    const text = `SELECT id, position, state FROM (${candidates(filter, parameters)}) games
      WHERE ${['true', ...conditions].join(' AND ')} ORDER BY id DESC LIMIT $2`;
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
