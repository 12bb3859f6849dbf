import { LRUCache } from 'lru-cache';
import type { CommandContext } from '../submission.js';

const MOST_REPEATERS = 50_000;
/** A key that plays for everybody pays for a lookup on each of its many writes, so it is let off soon. */
const WATCHED_MS = { player: 600_000, other: 5_000 };

function callerOf({ league, actor, playerId }: CommandContext): string {
  return `${league} ${playerId ?? actor}`;
}

/**
 * Callers who have lately repeated an idempotency key. A stored key makes its batch miss the guard, which costs the
 * whole league, so theirs are looked up before they join the queue. This is only a hint: the guard still decides.
 */
export class RecentRepeats {
  private readonly watched = new LRUCache<string, true>({ max: MOST_REPEATERS, ttl: WATCHED_MS.other });
  private readonly lastInLine = new Map<string, Promise<unknown>>();

  note(context: CommandContext): void {
    const ttl = context.playerId === undefined ? WATCHED_MS.other : WATCHED_MS.player;
    this.watched.set(callerOf(context), true, { ttl });
  }

  has(context: CommandContext): boolean {
    return context.idempotency !== undefined && this.watched.has(callerOf(context));
  }

  /**
   * Copies of a request take turns, so that each one's lookup finds what the last one stored. All of a player's
   * requests do, so that a player's repeats hold one connection at most.
   */
  inTurn<T>(context: CommandContext, work: () => Promise<T>): Promise<T> {
    const line = `${context.league} ${context.playerId ?? context.idempotency?.key}`;
    const result = this.lastInLine.get(line)?.then(work) ?? work();
    const leave = (): void => {
      if (this.lastInLine.get(line) === done) this.lastInLine.delete(line);
    };
    const done = result.then(leave, leave);
    this.lastInLine.set(line, done);
    return result;
  }
}
