import { Injectable } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { Game, Page } from '../client/contract.js';
import { Database } from '../database/database.js';
import { Parameters } from '../database/sql.js';
import type { Caller, OpenLeague } from '../http/caller.js';
import { pageOf, placeOf } from '../http/paging.js';
import { SeedRow } from '../ledger/entities.js';
import { LeagueClocks } from '../ledger/league-clocks.js';
import { IN_USE } from '../ledger/projection.js';
import { namesOf } from '../players/player-body.js';
import { uuid } from '../rules/shape.js';
import { gameNotFound } from '../rules/state.js';
import { GamePresenter, seesSecretEarly } from './game-presenter.js';
import type { GameFilterDto } from './games.dto.js';
import { gameOfRow, type GameRow } from './games.projection.js';

@Injectable()
export class GameReader {
  constructor(
    private readonly database: Database,
    private readonly presenter: GamePresenter,
    private readonly leagueClocks: LeagueClocks,
  ) {}

  /** `text` selects `id` and `state` from `games`. */
  async read(
    league: OpenLeague,
    caller: Caller | undefined,
    text: string,
    values: unknown[],
  ): Promise<Game[]> {
    const games = (await this.database.query<GameRow>(text, values)).map(gameOfRow);
    const playerIds = games.flatMap(({ seats }) => seats.map(({ playerId }) => playerId));
    const names = await namesOf(this.database, league.leagueId, playerIds);
    const shownEarly = games
      .filter((game) => seesSecretEarly(game, caller))
      .map(({ id }) => ({ gameId: id }));
    const seeds = await this.database.table(SeedRow).find(this.database, league, shownEarly);
    return games.map((game) =>
      this.presenter.body(
        game,
        (id) => names.get(id) ?? '',
        this.leagueClocks.leadMs(league),
        seeds.find(({ gameId }) => gameId === game.id)?.seed,
      ),
    );
  }
}

export class GetGame extends Query<Game> {
  constructor(
    readonly league: OpenLeague,
    readonly caller: Caller | undefined,
    readonly gameId: string,
  ) {
    super();
  }
}

@QueryHandler(GetGame)
export class GetGameHandler {
  constructor(private readonly reader: GameReader) {}

  async execute({ league, caller, gameId }: GetGame): Promise<Game> {
    const text = `SELECT id, state FROM games WHERE ${IN_USE} AND id = $2`;
    const [game] = await this.reader.read(league, caller, text, [league.leagueId, gameId]);
    if (!game) throw gameNotFound(gameId);
    return game;
  }
}

/** The narrowest set of games that an index can give for the filter. */
function candidates({ playerId, turnOf, status }: GameFilterDto, parameters: Parameters): string {
  const seated = turnOf ?? playerId;
  const onlyOpen = turnOf !== undefined || status === 'waiting' || status === 'playing';
  const games = `SELECT id, state, player_ids FROM games WHERE ${IN_USE}`;
  // OFFSET 0 keeps the planner from reading every game in order, in the hope of meeting a few early.
  if (seated === undefined) return onlyOpen ? `${games} AND deadline IS NOT NULL OFFSET 0` : games;
  const player = `${parameters.add(seated)}::uuid`;
  if (!onlyOpen) return `${games} AND player_ids @> ARRAY[${player}] OFFSET 0`;
  return `SELECT game.* FROM json_array_elements((SELECT bids FROM players WHERE ${IN_USE} AND id = ${player})) AS bid,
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
export class ListGamesHandler {
  constructor(private readonly reader: GameReader) {}

  async execute({ league, caller, filter }: ListGames): Promise<Page<Game>> {
    const parameters = new Parameters([league.leagueId, filter.limit + 1]);
    const tests: [string, string | undefined][] = [
      ['id < ?', placeOf(filter.cursor, uuid)],
      [`state ->> 'status' = ?`, filter.status],
      [`state ->> 'kind' = ?`, filter.kind],
      ['? = ANY (player_ids)', filter.playerId],
      [`player_ids[(state -> 'turn' ->> 'seat')::integer + 1] = ?`, filter.turnOf],
    ];
    const conditions = tests.flatMap(([test, value]) =>
      value ? test.replace('?', () => parameters.add(value)) : [],
    );
    const text = `SELECT id, state FROM (${candidates(filter, parameters)}) games
      WHERE ${['true', ...conditions].join(' AND ')} ORDER BY id DESC LIMIT $2`;
    return pageOf(
      await this.reader.read(league, caller, text, parameters.values),
      filter.limit,
      ({ id }) => id,
    );
  }
}
