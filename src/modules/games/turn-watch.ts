import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Database } from '../../database/database.js';
import { inUse } from '../../database/generations.js';
import { BatchCommitted, LeagueRetired } from '../../event-store/committed.js';
import type { Head } from '../../event-store/heads.js';
import { PeriodicJob } from '../../event-store/periodic-job.js';

/** Other instances' moves show this soon. */
const POLL_MS = 100;

/** Since a position: the head, the players of the games that have changed, and whether a key was revoked. */
const NEWS = `
  WITH news AS (SELECT game_id, type FROM events WHERE league_id = $1 AND position > $2)
  SELECT position, retired OR EXISTS (SELECT FROM news WHERE type = 'KeyRevoked') AS "mayShut",
         (SELECT coalesce(json_agg(player_ids), '[]') FROM (SELECT DISTINCT game_id FROM news) changed,
            LATERAL (SELECT player_ids FROM games WHERE ${inUse('games')} AND id = changed.game_id LIMIT 1) game) AS seats
  FROM heads WHERE league_id = $1`;

/** `shut` if the waiter's key may have been revoked, the league is gone, or the service is stopping. */
type Waking = 'news' | 'shut';

interface Watched {
  position: number;
  listeners: Map<string, Set<(waking: Waking) => void>>;
  looking?: 'once' | 'again';
}

/** Tells waiting players that one of their games has changed. It asks once for a whole league, and holds no connection. */
@Injectable()
@EventsHandler(BatchCommitted, LeagueRetired)
export class TurnWatch implements IEventHandler<BatchCommitted | LeagueRetired>, OnModuleDestroy {
  private readonly leagues = new Map<number, Watched>();
  private readonly polling = new PeriodicJob('Turns', POLL_MS, () => this.poll());

  constructor(private readonly database: Database) {
    if (!database.isEmbedded) this.polling.start();
  }

  /** Whatever is committed from now on is told. Gives the function that stops listening. */
  listen({ leagueId, position }: Head, playerId: string, listener: (waking: Waking) => void): () => void {
    const watched: Watched = this.leagues.get(leagueId) ?? { position, listeners: new Map() };
    const own = watched.listeners.get(playerId) ?? new Set();
    this.leagues.set(leagueId, watched);
    watched.listeners.set(playerId, own.add(listener));
    return () => {
      if (own.delete(listener) && own.size === 0) watched.listeners.delete(playerId);
      if (watched.listeners.size === 0) this.leagues.delete(leagueId);
    };
  }

  handle(event: BatchCommitted | LeagueRetired): void {
    const watched = this.leagues.get(event.leagueId);
    if (event instanceof BatchCommitted) void this.look(event.leagueId);
    else if (watched) this.tell(watched, [...watched.listeners.keys()], 'shut');
  }

  async onModuleDestroy(): Promise<void> {
    for (const watched of this.leagues.values()) this.tell(watched, [...watched.listeners.keys()], 'shut');
    await this.polling.stop();
  }

  private async poll(): Promise<void> {
    if (this.leagues.size === 0) return;
    const heads = await this.database.query<Head>(
      'SELECT league_id AS "leagueId", position FROM heads WHERE league_id = ANY ($1)',
      [[...this.leagues.keys()]],
    );
    for (const { leagueId, position } of heads)
      if (position > (this.leagues.get(leagueId)?.position ?? Infinity)) await this.look(leagueId);
  }

  private async look(leagueId: number): Promise<void> {
    const watched = this.leagues.get(leagueId);
    if (!watched) return;
    if (watched.looking) return void (watched.looking = 'again');
    watched.looking = 'once';
    // After a failure the waiters run to their time, and then ask again.
    const [news] = await this.database
      .query<{ position: number; mayShut: boolean; seats: string[][] }>(NEWS, [leagueId, watched.position], {
        prepared: true,
      })
      .catch(() => []);
    watched.position = news?.position ?? watched.position;
    if (news?.mayShut) this.tell(watched, [...watched.listeners.keys()], 'shut');
    else this.tell(watched, news?.seats.flat() ?? [], 'news');
    const wasAskedAgain = (watched.looking as Watched['looking']) === 'again';
    watched.looking = undefined;
    if (wasAskedAgain) await this.look(leagueId);
  }

  private tell({ listeners }: Watched, playerIds: readonly string[], waking: Waking): void {
    for (const playerId of playerIds) for (const listener of listeners.get(playerId) ?? []) listener(waking);
  }
}
