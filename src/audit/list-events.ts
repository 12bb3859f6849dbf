import { Query, QueryHandler } from '@nestjs/cqrs';
import type { EventPage } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { Id, OneOf, WholeNumber } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { TextRow } from '../ledger/entities.js';
import { findEvents } from '../ledger/log.js';
import { namesOf } from '../players/player-body.js';
import { digestOf, EVENT_TYPES, type EventType, playerIdsOf } from '../rules/events.js';
import { whole } from '../rules/shape.js';

export class EventFilterDto extends PagingDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'Events after this position.',
    optional: true,
    inQuery: true,
  })
  after?: number;

  @Id({ description: 'Events that name this player.', optional: true })
  playerId?: string;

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
export class ListEventsHandler {
  constructor(private readonly database: Database) {}

  async execute({ league, filter }: ListEvents): Promise<EventPage> {
    const { after = 0, limit, playerId, gameId, type } = filter;
    const newestFirst = filter.order === 'newest';
    const last = placeOf(filter.cursor, whole());
    const range = newestFirst
      ? { after, upTo: (last ?? league.position + 1) - 1 }
      : { after: Math.max(after, last ?? 0), upTo: league.position };
    const search = { ...range, limit: limit + 1, newestFirst, playerId, gameId, type };
    const page = pageOf(await findEvents(this.database, league, search), limit, ({ position }) => position);

    const digests = page.items.flatMap((event) => digestOf(event) ?? []).map((digest) => ({ digest }));
    const texts = await this.database.table(TextRow).find(this.database, league, digests);
    const names = await namesOf(this.database, league.leagueId, page.items.flatMap(playerIdsOf));
    return {
      ...page,
      texts: Object.fromEntries(texts.map(({ digest, text }) => [digest, text])),
      names: Object.fromEntries(names),
    };
  }
}
