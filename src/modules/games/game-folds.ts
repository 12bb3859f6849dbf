import { LRUCache } from 'lru-cache';
import type { Sql } from '../../database/sql.js';
import { gameFrom } from '../../domain/games/one-game.js';
import { type Game, isOpen } from '../../domain/state.js';
import { eventsOfGames } from '../../event-store/log.js';

const MOST_KEPT_MOVES = 50_000;

/** Reads games from the log. It keeps the open ones, so that whoever follows a long game costs only its new moves. */
export class GameFolds {
  private readonly open = new LRUCache<string, { position: number; game: Game }>({
    maxSize: MOST_KEPT_MOVES,
    sizeCalculation: ({ game }) => 10 + (game.lastMove?.number ?? 0),
  });

  clear(): void {
    this.open.clear();
  }

  /** Each game as it stood at a position of its own, which is committed. */
  async read(
    sql: Sql,
    leagueId: number,
    wanted: readonly { id: string; upTo: number }[],
  ): Promise<(Game | undefined)[]> {
    const reads = wanted.map(({ id, upTo }) => {
      const key = `${leagueId} ${id}`;
      const kept = this.open.get(key);
      const start = kept && kept.position <= upTo ? kept : undefined;
      return { id, key, upTo, after: start?.position ?? 0, game: start?.game };
    });
    const behind = reads.filter(({ after, upTo }) => after < upTo);
    const histories = await eventsOfGames(sql, leagueId, behind);
    for (const [index, read] of behind.entries()) {
      const game = (read.game = gameFrom(histories[index] ?? [], read.game));
      if (game && isOpen(game)) this.open.set(read.key, { position: read.upTo, game });
      else this.open.delete(read.key);
    }
    return reads.map(({ game }) => game);
  }
}
