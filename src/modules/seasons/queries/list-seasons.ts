import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../database/database.js';
import { whole } from '../../../domain/fields.js';
import { POINTS_BOARD } from '../../../domain/players/standing.js';
import { wasRatedAfter } from '../../../domain/ratings/ladder.js';
import { findEvents } from '../../../event-store/log.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type Page, pageOf, type PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { BoardViews, Ladders } from '../../leaderboard/index.js';
import { namesOf } from '../../players/index.js';
import { countedForPoints } from '../counted-play.js';
import type { Season } from '../dto/season.dto.js';
import { type Podium, podiumOf, stillStand } from '../winners.js';

export class ListSeasons extends queryOf<
  Page<Season>,
  { league: OpenLeague; paging: PagingDto; signal?: AbortSignal }
>() {}

@QueryHandler(ListSeasons)
export class ListSeasonsHandler implements IQueryHandler<ListSeasons> {
  private readonly podiums = new LRUCache<string, Podium[]>({ max: 5_000 });

  constructor(
    private readonly database: Database,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
  ) {
    database.clearWhenReplaced(this.podiums);
  }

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
    // Oldest first, so that each season's ratings go on from those of the season before.
    for (const { label, endsAt, then, repeat, status, position } of page.items.toReversed()) {
      // `ended` has one more than the page, so the season before is always there.
      const began = ended.find((earlier) => earlier.position < position)?.position ?? 0;
      const podiums = status === 'ended' ? await this.podiumsOf(league, label, began, signal) : [];
      const winners = podiums.flatMap(({ board, winnerIds }) =>
        winnerIds.map((playerId) => ({ board, playerId })),
      );
      const names = await namesOf(
        this.database,
        league.leagueId,
        winners.map(({ playerId }) => playerId),
      );
      items.unshift({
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

  /** A board has winners only if something counted on it after the position at which the season `began`. */
  private async podiumsOf(
    league: OpenLeague,
    label: string,
    began: number,
    signal?: AbortSignal,
  ): Promise<Podium[]> {
    const key = `${league.leagueId} ${label}`;
    const known = this.podiums.get(key);
    if (known && (await stillStand(this.database, league.leagueId, known))) return known;
    const podiums = [];
    for (const board of [POINTS_BOARD, ...(await this.ladders.kindsOf(league))]) {
      const final = await this.views.find(league, { board, at: `snapshot:${label}` });
      const rows = await final.rows(signal);
      const counted =
        board === POINTS_BOARD
          ? await countedForPoints(
              this.database,
              league.leagueId,
              { after: began, upTo: final.position },
              signal,
            )
          : rows.some((row) => wasRatedAfter(row, began));
      if (counted) podiums.push(await podiumOf(this.database, league.leagueId, board, rows));
    }
    this.podiums.set(key, podiums);
    return podiums;
  }
}
