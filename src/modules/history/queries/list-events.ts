import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { type Actor, ACTOR_PATTERN } from '../../../domain/event.js';
import { whole } from '../../../domain/fields.js';
import { GameSet } from '../../../domain/games/game-set.js';
import { EVENT_TYPES, type EventType, type LedgerEvent } from '../../../domain/rulebook.js';
import { type EventSearch, findEvents } from '../../../event-store/log.js';
import type { OpenLeague } from '../../../http/caller.js';
import { Id, OneOf, Pattern, PlayerId, WholeNumber } from '../../../http/fields.js';
import { pageOf, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import type { Reader } from '../../auth/index.js';
import { PagedPeriodDto, PositionResolver } from '../../leagues/index.js';
import type { EventPage } from '../dto/event.dto.js';
import { Glossary } from '../glossary.js';
import { checkOnePlayerFilter, Involving } from '../involving.js';
import { MovePhrases } from '../move-phrases.js';
import { formerNamesOf, undoingsOf } from '../player-context.js';
import { checkSameHistory, HashAtAfter } from '../same-history.js';

export class EventFilterDto extends PagedPeriodDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'Events after this position.',
    optional: true,
    inQuery: true,
  })
  after?: number;

  @WholeNumber(1, Number.MAX_SAFE_INTEGER, {
    description: 'Events before this position.',
    optional: true,
    inQuery: true,
  })
  before?: number;

  @HashAtAfter()
  hash?: string;

  @PlayerId({ description: 'Events that name this player.', optional: true })
  playerId?: string;

  @Involving()
  involving?: string;

  @Pattern(ACTOR_PATTERN, 'admin, system, or key: and the id of a key', {
    description: 'Events that this actor caused.',
    optional: true,
  })
  actor?: Actor;

  @Id({ description: 'Events of this game.', optional: true })
  gameId?: string;

  @OneOf(EVENT_TYPES, { description: 'Events of this type.', optional: true })
  type?: EventType;

  @OneOf(['oldest', 'newest'], { description: 'Which come first; `oldest` by default.', optional: true })
  order?: 'oldest' | 'newest';
}

export class ListEvents extends queryOf<
  EventPage,
  { league: OpenLeague; filter: EventFilterDto; reader: Reader }
>() {}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(
    private readonly database: Database,
    private readonly games: GameSet,
    private readonly positions: PositionResolver,
    private readonly phrases: MovePhrases,
  ) {}

  async execute({ league, filter, reader }: ListEvents): Promise<EventPage> {
    await checkSameHistory(this.database, league, filter);
    const { limit, gameId, type, actor } = filter;
    const { from, to } = await this.positions.periodOf(league, filter);
    const after = Math.max(filter.after ?? 0, from.position);
    const upTo = Math.min((filter.before ?? Infinity) - 1, to.position);
    const newestFirst = filter.order === 'newest';
    const last = placeOf(filter.cursor, whole());
    const range = newestFirst
      ? { after, upTo: Math.min((last ?? Infinity) - 1, upTo) }
      : { after: Math.max(after, last ?? 0), upTo };
    const whose = await this.whose(league, filter);
    const search = { ...range, ...whose, limit: limit + 1, newestFirst, gameId, type, actor };
    const page = pageOf(await findEvents(this.database, league, search), limit, ({ position }) => position);

    const glossary = await Glossary.of(this.database, league.leagueId, page.items);
    return {
      ...page,
      ...glossary.wordsFor(reader, page.items),
      formerNames: await formerNamesOf(this.database, league.leagueId, page.items),
      ...(await this.ownWords(league, page.items)),
    };
  }

  private async whose(
    { leagueId }: OpenLeague,
    { playerId, involving }: EventFilterDto,
  ): Promise<Pick<EventSearch, 'playerId' | 'alsoAt'>> {
    checkOnePlayerFilter({ playerId, involving });
    if (involving === undefined) return { playerId };
    return { playerId: involving, alsoAt: await undoingsOf(this.database, leagueId, involving) };
  }

  private async ownWords(
    league: OpenLeague,
    events: LedgerEvent[],
  ): Promise<Pick<EventPage, 'titles' | 'phrases'>> {
    const own = this.games.offered.filter(({ kind }) => !this.games.isBuiltIn(kind));
    const phrases = await this.phrases.of(league, events);
    if (own.length === 0 && Object.keys(phrases).length === 0) return {};
    return { titles: Object.fromEntries(own.map(({ kind, title }) => [kind, title])), phrases };
  }
}
