import { setImmediate as letOthersRun } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Sql } from '../../database/sql.js';
import { gameFrom } from '../../domain/games/one-game.js';
import { MOVES_TO_A_MILESTONE } from '../../domain/games/referee.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import type { Game } from '../../domain/state.js';
import { eventsOfGames } from '../log.js';

const MOST_KEPT_MOVES = 100_000;
const RECENT_MARKS = 4;

/** A game as it stood at a position. */
interface Mark {
  position: number;
  game: Game;
}

/** The marks of one game share their moves, and so the states that the `Referee` has worked out for those. */
interface Marks {
  latest: Mark;
  /** For readers that a writer has overtaken, and for those who step through a replay. */
  recent: Mark[];
  milestones: Mark[];
}

interface Read {
  id: string;
  upTo: number;
  after: number;
  game?: Game;
}

const movesIn = (game?: Game): number => game?.lastMove?.number ?? 0;

/** Reads games from the log, and keeps them. Readers and writers of a game then pay only for its new events. */
export class GameFolds {
  readonly kept = new LRUCache<string, Marks>({
    maxSize: MOST_KEPT_MOVES,
    sizeCalculation: ({ latest }) => 20 + movesIn(latest.game),
  });

  /** The position must be committed. */
  keep(leagueId: number, mark: Mark): void {
    const key = `${leagueId} ${mark.game.id}`;
    const { latest = mark, recent = [], milestones = [] } = this.kept.get(key) ?? {};
    const milestone = Math.floor(movesIn(mark.game) / MOVES_TO_A_MILESTONE);
    if (milestone > 0) milestones[milestone - 1] ??= mark;
    this.kept.set(key, {
      latest: latest.position > mark.position ? latest : mark,
      recent: [mark, ...recent.slice(0, RECENT_MARKS - 1)],
      milestones,
    });
  }

  /** Each game as it stood at a position of its own, read a page at a time. Nothing past `committed` is kept. */
  async read(
    sql: Sql,
    leagueId: number,
    wanted: readonly { id: string; upTo: number }[],
    committed = Infinity,
  ): Promise<(Game | undefined)[]> {
    const reads: Read[] = wanted.map(({ id, upTo }) => ({ id, upTo, after: 0 }));
    for (const read of reads) this.skipAhead(leagueId, read);
    const isBehind = ({ after, upTo }: Read): boolean => after < upTo;
    for (let behind = reads.filter(isBehind); behind.length > 0; behind = behind.filter(isBehind)) {
      const pages = await eventsOfGames(sql, leagueId, behind, MOVES_TO_A_MILESTONE);
      for (const [index, read] of behind.entries()) {
        const page = pages[index] ?? [];
        this.fold(leagueId, read, page, committed);
        if (page.length < MOVES_TO_A_MILESTONE) read.after = read.upTo;
        else await letOthersRun();
      }
    }
    return reads.map(({ game }) => game);
  }

  private fold(leagueId: number, read: Read, page: readonly LedgerEvent[], committed: number): void {
    // Another reader may have gone further meanwhile.
    this.skipAhead(leagueId, read);
    const events = page.filter(({ position }) => position > read.after);
    for (const [index, event] of events.entries()) {
      const [before, game] = [movesIn(read.game), gameFrom([event], read.game)];
      const { position } = event;
      Object.assign(read, { after: position, game });
      const isMilestone = movesIn(game) > before && movesIn(game) % MOVES_TO_A_MILESTONE === 0;
      if (game && position <= committed && (isMilestone || index === events.length - 1))
        this.keep(leagueId, { position, game });
    }
  }

  private skipAhead(leagueId: number, read: Read): void {
    const marks = this.kept.get(`${leagueId} ${read.id}`);
    if (!marks) return;
    const { latest, recent, milestones } = marks;
    for (const { position, game } of latest.position <= read.upTo
      ? [latest]
      : [...recent, ...milestones.flat()]) {
      if (position > read.after && position <= read.upTo) Object.assign(read, { after: position, game });
    }
  }
}
