import { LRUCache } from 'lru-cache';

/** While other leagues play, slow calls of one game in one league get a twentieth of the time, and catching up a quarter. */
const STRETCH = { slow: 20, catchingUp: 4 };
/** So much rest is forgiven, so that a single accident costs its league little. */
const CREDIT_MS = { slow: 2_000, overrun: 10_000 };
/** A league counts as playing for this long after its last command or read of a game. */
const PLAYING_MS = 1_000;

/** The times until which a game's code is not called. */
interface Rest {
  untilMs: number;
  /** The part of it that follows an overrun. */
  afterOverrunMs: number;
  /** When all its calls of each sort are made up for. */
  paidMs: typeof CREDIT_MS;
}

/** Says how long games' own code must rest, so that it leaves the one thread to everybody else. */
export class TimeShares {
  private readonly rests = new LRUCache<string, Rest>({ max: 10_000 });
  private latest = { league: '', atMs: -Infinity };
  private latestOtherMs = -Infinity;
  private nextSliceMs = 0;

  notePlaying(league: string): void {
    if (league !== this.latest.league) this.latestOtherMs = this.latest.atMs;
    this.latest = { league, atMs: performance.now() };
  }

  /** How long is left of the rest, and of the part that follows an overrun. */
  restOf(league: string, kind: string): { allMs: number; afterOverrunMs: number } {
    const { untilMs = 0, afterOverrunMs = 0 } = this.rests.get(`${league} ${kind}`) ?? {};
    const nowMs = performance.now();
    return { allMs: untilMs - nowMs, afterOverrunMs: afterOverrunMs - nowMs };
  }

  charge(league: string, kind: string, spentMs: number, isOverrun: boolean): void {
    const isShared = this.isShared(league, spentMs);
    if (!isShared && !isOverrun) return;
    const [key, nowMs] = [`${league} ${kind}`, performance.now()];
    const earlier = this.rests.get(key);
    const sort = isOverrun ? 'overrun' : 'slow';
    const paidMs = earlier?.paidMs ?? { slow: 0, overrun: 0 };
    paidMs[sort] = Math.max(paidMs[sort], nowMs) + (isShared ? STRETCH.slow * spentMs : 0);
    const untilMs = Math.max(nowMs + spentMs, paidMs[sort] - CREDIT_MS[sort], earlier?.untilMs ?? 0);
    this.rests.set(key, {
      untilMs,
      paidMs,
      afterOverrunMs: isOverrun ? untilMs : (earlier?.afterOverrunMs ?? 0),
    });
  }

  /** How long to wait after a slice of long work. All such work takes turns, however much there is of it. */
  pauseAfterSlice(league: string, spentMs: number): number {
    const nowMs = performance.now();
    const stretch = this.isShared(league, spentMs) ? STRETCH.catchingUp : 1;
    this.nextSliceMs = Math.max(this.nextSliceMs, nowMs - spentMs) + stretch * spentMs;
    return this.nextSliceMs - nowMs;
  }

  private isShared(league: string, spentMs: number): boolean {
    const otherMs = league === this.latest.league ? this.latestOtherMs : this.latest.atMs;
    return performance.now() - spentMs - otherMs < PLAYING_MS;
  }
}
