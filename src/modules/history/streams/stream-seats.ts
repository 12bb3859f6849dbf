import { LRUCache } from 'lru-cache';
import { inUse } from '../../../database/generations.js';
import { type Sql, unnested } from '../../../database/sql.js';
import { gameIdOf } from '../../../domain/events.js';
import type { LedgerEvent } from '../../../domain/rulebook.js';
import type { Seats } from './stream-page.js';

const LONE_GAMES_KEPT = 20_000;

/** Who sits in the games that events belong to. */
export class SeatFinder {
  /** A game of one seat never changes hands, so most pages need no query. By league and game. */
  private readonly lone = new LRUCache<string, string[]>({ max: LONE_GAMES_KEPT });

  constructor(private readonly sql: Sql) {}

  async seatsIn(leagueId: number, events: readonly LedgerEvent[]): Promise<Seats> {
    for (const [index, event] of events.entries()) {
      const opening = events[index - 1];
      if (event.type === 'BidPlaced' && opening?.type === 'GameOpened' && opening.data.seats === 1)
        this.lone.set(`${leagueId} ${event.data.gameId}`, [event.data.playerId]);
    }
    const seats = new Map<string, string[]>();
    const unknown = [];
    for (const gameId of new Set(events.flatMap((event) => gameIdOf(event) ?? []))) {
      const lone = this.lone.get(`${leagueId} ${gameId}`);
      if (lone) seats.set(gameId, lone);
      else unknown.push(gameId);
    }
    if (unknown.length === 0) return seats;
    const rows = await this.sql.query<{ id: string; playerIds: string[] }>(
      `SELECT game.* FROM ${unnested('$2::uuid[]')} AS wanted (id), LATERAL (
         SELECT id, to_json(player_ids) AS "playerIds" FROM games
         WHERE ${inUse('games')} AND id = wanted.id LIMIT 1) game`,
      [leagueId, unknown],
      { prepared: true },
    );
    for (const { id, playerIds } of rows) seats.set(id, playerIds);
    return seats;
  }
}
