import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { gameIdOf } from '../../../domain/events.js';
import { Ladder, type Ratings } from '../../../domain/ratings/ladder.js';
import { MOST_SAVED_ROWS, SavedLadders } from '../../../domain/ratings/saved-ladders.js';
import { eventPages } from '../../../event-store/log.js';
import { Projections } from '../../../event-store/projection.js';
import type { OpenLeague } from '../../../http/caller.js';
import { RATING_ENTRIES } from './ratings.projection.js';
import { entryPages, lastReset } from './read-entries.js';

/** Copies lie this far apart, or one entry for each player if that is more, so that copying costs less than folding. */
const ENTRIES_A_COPY = 500;

/** Of all boards together. One board's copies take at most two thirds, which leaves room for its last read. */
const MOST_KEPT_ROWS = 1.5 * MOST_SAVED_ROWS;

const BEGINNINGS = `SELECT id, since FROM unnest($2::uuid[]) AS wanted,
  LATERAL (SELECT id, since, state FROM games WHERE ${inUse('games')} AND id = wanted LIMIT 1) found
  WHERE state ->> 'kind' = $3`;

/** Past ratings, each folded from the nearest copy that an earlier read left, or from the last reset. */
@Injectable()
export class PastLadders {
  private readonly kept = new LRUCache<string, { saved: SavedLadders }>({
    maxSize: MOST_KEPT_ROWS,
    sizeCalculation: ({ saved }) => saved.size + 100,
  });

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {
    database.clearWhenReplaced(this.kept);
  }

  /** Games that were voided after the position still count. The points board says who was on the boards then. */
  async at(league: OpenLeague, kind: string, position: number, signal?: AbortSignal): Promise<Ratings> {
    this.projections.checkBuilt(league, RATING_ENTRIES);
    const key = [league.leagueId, league.generation, kind].join();
    const saved = this.kept.get(key)?.saved ?? new SavedLadders();
    try {
      await this.readVoids(saved, league, kind, position);
      return await this.fold(saved, league, kind, position, signal);
    } finally {
      // A slider drops its requests as it moves, and their work is kept too. The cache weighs only a new value.
      this.kept.set(key, { saved });
    }
  }

  private async readVoids(
    saved: SavedLadders,
    league: OpenLeague,
    kind: string,
    upTo: number,
  ): Promise<void> {
    const voids = [];
    for await (const events of eventPages(this.database, league, {
      after: saved.voidsUpTo,
      upTo,
      type: 'GameVoided',
    })) {
      const voidedAt = new Map(events.map((event) => [gameIdOf(event), event.position]));
      const games = await this.database.query<{ id: string; since: number }>(BEGINNINGS, [
        league.leagueId,
        [...voidedAt.keys()],
        kind,
      ]);
      voids.push(...games.map(({ id, since }) => ({ gameId: id, since, position: voidedAt.get(id) ?? 0 })));
    }
    saved.addVoids(voids, upTo);
  }

  private async fold(
    saved: SavedLadders,
    { leagueId }: OpenLeague,
    kind: string,
    upTo: number,
    signal?: AbortSignal,
  ): Promise<Ladder> {
    const copy = saved.startFor(upTo);
    const reset = await lastReset(this.database, leagueId, { after: copy?.position ?? 0, upTo });
    const ladder = new Ladder(saved.voidedBy(upTo), reset === undefined ? copy?.rungs : undefined);
    let unsaved = reset === undefined ? (copy?.unsaved ?? 0) : 0;
    const stretch = { after: reset ?? copy?.position ?? 0, upTo };
    for await (const rows of entryPages(this.database, leagueId, kind, stretch, signal)) {
      for (const { entry, position } of rows) {
        ladder.apply(entry, position);
        if (++unsaved < Math.max(ENTRIES_A_COPY, ladder.players)) continue;
        saved.save(ladder, position, upTo);
        unsaved = 0;
      }
    }
    saved.saveRead(ladder, upTo, unsaved);
    return ladder;
  }
}
