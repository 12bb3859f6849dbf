import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { EventPage } from '../client/contract.js';
import { Database } from '../database/database.js';
import { GameRow } from '../games/games.projection.js';
import type { OpenLeague } from '../http/caller.js';
import { Id, OneOf, WholeNumber } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { TextRow } from '../ledger/entities.js';
import { type EventSearch, findEvents } from '../ledger/log.js';
import { namesOf } from '../players/player-body.js';
import { playerIdsOf, textOf } from '../rules/events.js';
import { whole } from '../rules/fields.js';
import { GameFailure } from '../rules/game-definition.js';
import { GameSet } from '../rules/game-set.js';
import { invalidField } from '../rules/refusal.js';
import { EVENT_TYPES, type EventType, type LedgerEvent } from '../rules/rulebook.js';
import { formerNamesOf, undoingsOf } from './unsaid.js';

export class EventFilterDto extends PagingDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'Events after this position.',
    optional: true,
    inQuery: true,
  })
  after?: number;

  @Id({ description: 'Events that name this player.', optional: true })
  playerId?: string;

  @Id({
    description: "As `playerId`, with the voiding and cancelling of this player's games.",
    optional: true,
  })
  involving?: string;

  @Id({ description: 'Events of this game.', optional: true })
  gameId?: string;

  @OneOf(EVENT_TYPES, { description: 'Events of this type.', optional: true })
  type?: EventType;

  @OneOf(['oldest', 'newest'], { description: 'Which come first; `oldest` by default.', optional: true })
  order?: 'oldest' | 'newest';
}

export class ListEvents extends Query<EventPage> {
  constructor(
    readonly league: OpenLeague,
    readonly filter: EventFilterDto,
  ) {
    super();
  }
}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(
    private readonly database: Database,
    private readonly games: GameSet,
  ) {}

  async execute({ league, filter }: ListEvents): Promise<EventPage> {
    const { after = 0, limit, gameId, type } = filter;
    const newestFirst = filter.order === 'newest';
    const last = placeOf(filter.cursor, whole());
    const range = newestFirst
      ? { after, upTo: (last ?? league.position + 1) - 1 }
      : { after: Math.max(after, last ?? 0), upTo: league.position };
    const whose = await this.whose(league, filter);
    const search = { ...range, ...whose, limit: limit + 1, newestFirst, gameId, type };
    const page = pageOf(await findEvents(this.database, league, search), limit, ({ position }) => position);

    const digests = page.items.flatMap((event) => textOf(event) ?? []).map(({ digest }) => ({ digest }));
    const texts = await this.database.table(TextRow).find(this.database, league, digests);
    const names = await namesOf(this.database, league.leagueId, page.items.flatMap(playerIdsOf));
    return {
      ...page,
      texts: Object.fromEntries(texts.map(({ digest, text }) => [digest, text])),
      names: Object.fromEntries(names),
      formerNames: await formerNamesOf(this.database, league.leagueId, page.items),
      ...(await this.ownWords(league, page.items)),
    };
  }

  private async whose(
    { leagueId }: OpenLeague,
    { playerId, involving }: EventFilterDto,
  ): Promise<Pick<EventSearch, 'playerId' | 'alsoAt'>> {
    if (involving === undefined) return { playerId };
    if (playerId !== undefined) throw invalidField('involving', 'Give involving or playerId, not both.');
    return { playerId: involving, alsoAt: await undoingsOf(this.database, leagueId, involving) };
  }

  /** Readers have no game modules, so the service words their games for them. */
  private async ownWords(
    league: OpenLeague,
    events: LedgerEvent[],
  ): Promise<Pick<EventPage, 'titles' | 'phrases'>> {
    const own = this.games.offered.filter(({ kind }) => !this.games.isBuiltIn(kind));
    if (own.length === 0) return {};
    const moves = events.filter((event) => event.type === 'MoveMade');
    const ids = [...new Set(moves.map(({ data }) => data.gameId))].map((id) => ({ id }));
    const rows = await this.database.table(GameRow).find(this.database, { leagueId: league.leagueId }, ids);
    const rulesOf = new Map(rows.map(({ id, state }) => [id, this.games.find(state)]));
    const phrases: Record<string, string> = {};
    for (const {
      position,
      data: { gameId, move, outcome = {} },
    } of moves) {
      try {
        const phrase = move && rulesOf.get(gameId)?.describe?.(move, outcome);
        if (phrase) phrases[position] = phrase;
      } catch (error) {
        if (!(error instanceof GameFailure)) throw error; // The move is then shown as its JSON.
      }
    }
    return { titles: Object.fromEntries(own.map(({ kind, title }) => [kind, title])), phrases };
  }
}
