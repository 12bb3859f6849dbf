import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { Parameters } from '../../../database/sql.js';
import { uuid } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { GAME_STATUSES, type GameStatus } from '../../../domain/state.js';
import { Projections } from '../../../event-store/projection.js';
import type { Caller, OpenLeague } from '../../../http/caller.js';
import { Flag, OneOf, PlayerId, Slug, WholeNumber } from '../../../http/fields.js';
import { type Page, pageOf, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { PagedPeriodDto, PositionResolver } from '../../leagues/index.js';
import type { Game } from '../dto/game.dto.js';
import { viewerOf } from '../game-presenter.js';
import { GameReader } from '../game-reader.js';
import { gameSearchSql } from '../game-search.js';
import { GAME_ROWS } from '../games.projection.js';

export class GameFilterDto extends PagedPeriodDto {
  @PlayerId({ description: 'Games in which this player has a seat.', optional: true })
  playerId?: string;

  @OneOf(GAME_STATUSES, { description: '`waiting` gives the games that have a free seat.', optional: true })
  status?: GameStatus;

  @Slug({ description: 'Games of one kind.', optional: true })
  kind?: string;

  @WholeNumber(1, Number.MAX_SAFE_INTEGER, {
    description: 'Games under this version of their rules.',
    optional: true,
    inQuery: true,
  })
  rules?: number;

  @Slug({ description: 'Games of the tournament with this label.', optional: true })
  tournament?: string;

  @PlayerId({ description: "Games that wait for this player's move.", optional: true })
  turnOf?: string;

  @PlayerId({ description: 'Waiting games that keep a seat for this player.', optional: true })
  invited?: string;

  @Flag({
    description: 'Games whose secret organisers could see, or the others.',
    optional: true,
    inQuery: true,
  })
  debug?: boolean;
}

export class ListGames extends queryOf<
  Page<Game>,
  { league: OpenLeague; caller: Caller | undefined; filter: GameFilterDto }
>() {}

@QueryHandler(ListGames)
export class ListGamesHandler implements IQueryHandler<ListGames> {
  constructor(
    private readonly database: Database,
    private readonly reader: GameReader,
    private readonly projections: Projections,
    private readonly positions: PositionResolver,
  ) {}

  async execute({ league, caller, filter }: ListGames): Promise<Page<Game>> {
    const { turnOf, playerId, invited, kind, rules, tournament, debug, limit } = filter;
    const status = filter.status ?? (invited === undefined ? undefined : 'waiting');
    if (debug !== undefined) this.projections.checkBuilt(league, GAME_ROWS, 3);
    if ((tournament ?? invited) !== undefined) this.projections.checkBuilt(league, GAME_ROWS, 4);
    const period =
      (filter.from ?? filter.to) === undefined ? undefined : await this.positions.periodOf(league, filter);
    const parameters = new Parameters([league.leagueId]);
    const search = {
      statuses: status && [status],
      kind,
      rules,
      tournament,
      invited,
      opened: period && { after: period.from.position, upTo: period.to.position },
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
      await this.database.query(text, parameters.values, { prepared: search.openFor !== undefined }),
      viewerOf(caller),
    );
    return pageOf(
      games.filter(({ toMove }) => !turnOf || toMove.includes(turnOf)),
      limit,
      ({ id }) => id,
    );
  }
}
