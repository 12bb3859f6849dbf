import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import type { Page, Season } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { pageOf, type PagingDto, placeOf } from '../http/paging.js';
import { BoardViews } from '../leaderboard/board-views.js';
import { findEvents } from '../ledger/log.js';
import { namesOf } from '../players/player-body.js';
import { Ladders } from '../ratings/ladders.js';
import { whole } from '../rules/fields.js';
import { POINTS_BOARD } from '../rules/standing.js';

const MOST_WINNERS = 10;

type Winner = Omit<Season['winners'][number], 'name'>;

export class ListSeasons extends Query<Page<Season>> {
  constructor(
    readonly league: OpenLeague,
    readonly paging: PagingDto,
    readonly signal?: AbortSignal,
  ) {
    super();
  }
}

@QueryHandler(ListSeasons)
export class ListSeasonsHandler implements IQueryHandler<ListSeasons> {
  /** The past does not change. */
  private readonly winners = new LRUCache<string, Winner[]>({ max: 5_000 });

  constructor(
    private readonly database: Database,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
  ) {}

  async execute({ league, paging: { limit, cursor }, signal }: ListSeasons): Promise<Page<Season>> {
    const before = placeOf(cursor, whole());
    const { season } = league.settings;
    const coming =
      season && before === undefined
        ? [
            {
              ...season,
              repeat: season.series?.repeat,
              position: league.position + 1,
              status: 'coming' as const,
            },
          ]
        : [];
    const ends = await findEvents(this.database, league, {
      after: 0,
      upTo: (before ?? league.position + 1) - 1,
      type: 'SeasonEnded',
      newestFirst: true,
      limit: limit + 1,
    });
    const ended = ends.flatMap((event) =>
      event.type === 'SeasonEnded'
        ? { ...event.data, repeat: undefined, position: event.position, status: 'ended' as const }
        : [],
    );
    const page = pageOf([...coming, ...ended], limit, ({ position }) => position);

    const items = [];
    for (const { label, endsAt, then, repeat, status } of page.items) {
      const winners = status === 'ended' ? await this.winnersOf(league, label, signal) : [];
      const names = await namesOf(
        this.database,
        league.leagueId,
        winners.map(({ playerId }) => playerId),
      );
      items.push({
        label,
        endsAt,
        then,
        repeat,
        status,
        winners: winners.map((winner) => ({ ...winner, name: names.get(winner.playerId) ?? '' })),
      });
    }
    return { items, next: page.next };
  }

  private async winnersOf(league: OpenLeague, label: string, signal?: AbortSignal): Promise<Winner[]> {
    const key = `${league.leagueId} ${label}`;
    const known = this.winners.get(key);
    if (known) return known;
    const winners = [];
    for (const board of [POINTS_BOARD, ...(await this.ladders.kindsOf(league))]) {
      const rows = await (await this.views.find(league, { board, at: `snapshot:${label}` })).rows(signal);
      winners.push(
        ...rows.slice(0, MOST_WINNERS).flatMap(({ id, rank }) => (rank === 1 ? { board, playerId: id } : [])),
      );
    }
    this.winners.set(key, winners);
    return winners;
  }
}
