import { Refusal } from '../domain/refusal.js';

/** A limit that is left out does not apply. */
export interface ConcurrencyLimits {
  /** What is limited, in the plural, for a refusal. */
  what: string;
  inAll?: number;
  forALeague?: number;
  forACaller?: number;
  /** How many more of a league's may wait. One caller may have half of them. */
  waiting?: number;
  /** A job that has waited so long is refused, unless `runsWhenOverdue`: then it goes on without a place. */
  longestWaitMs?: number;
  runsWhenOverdue?: boolean;
  /** In place of the refusal that names the limit. */
  refusal?: () => Error;
}

export interface Claim {
  league: string;
  caller: string;
  /** The admin, organisers and auditors count apart from their league's crowd, which cannot shut them out. */
  isStaff?: boolean;
  /** In place of the limiter's `forACaller`. */
  most?: number;
  /** Gives up the wait. */
  signal?: AbortSignal;
}

/** The claim for a limiter that tells nobody apart: first come, first served. */
export const ANYBODY: Claim = { league: '', caller: '', isStaff: true };

type Release = () => void;

interface Waiter {
  claim: Claim;
  start(): void;
}

interface CallerUse {
  held: number;
  waiters: Set<Waiter>;
}

interface LeagueUse {
  held: number;
  waiting: number;
  callers: Map<string, CallerUse>;
}

/** The part of `inAll` that others than staff may take. */
const CROWDS_PART = 3 / 4;

function leagueKey({ league, isStaff }: Claim): string {
  return isStaff ? `${league} staff` : league;
}

/** Maps keep their order, so this sends an entry to the back of its queue. */
function sendBack<Use>(uses: Map<string, Use>, key: string, use: Use, isInUse: boolean): void {
  uses.delete(key);
  if (isInUse) uses.set(key, use);
}

/** Limits the jobs under way. Leagues take the places in turn, and so do the callers within each. */
export class ConcurrencyLimiter {
  private held = 0;
  private waiting = 0;
  private readonly leagues = new Map<string, LeagueUse>();

  constructor(private readonly limits: ConcurrencyLimits) {}

  async during<T>(claim: Claim, job: () => T | Promise<T>): Promise<T> {
    claim.signal?.throwIfAborted();
    const release = this.limitReachedBy(claim) ? await this.wait(claim) : this.hold(claim);
    try {
      return await job();
    } finally {
      release?.();
    }
  }

  /** Takes a place or throws, for a job that cannot wait. */
  takeNow(claim: Claim): Release {
    if (this.limitReachedBy(claim)) throw this.refusalOf(claim);
    return this.hold(claim);
  }

  private wait(claim: Claim): Promise<Release | undefined> {
    const { signal } = claim;
    const { waiting = Infinity, longestWaitMs, runsWhenOverdue } = this.limits;
    const [league, caller] = this.usesOf(claim);
    if (league.waiting >= waiting || caller.waiters.size >= waiting / 2) {
      const refusal = this.refusalOf(claim);
      this.requeue(claim);
      throw refusal;
    }
    return new Promise((resolve, reject) => {
      const leaveQueue = (): void => {
        signal?.removeEventListener('abort', giveUp);
        clearTimeout(timer);
        caller.waiters.delete(waiter);
        league.waiting--;
        this.waiting--;
      };
      const giveUp = (): void => {
        leaveQueue();
        this.requeue(claim);
        if (signal?.aborted) reject(signal.reason as Error);
        else if (runsWhenOverdue) resolve(undefined);
        else reject(this.refusalOf(claim));
      };
      const start = (): void => {
        leaveQueue();
        resolve(this.hold(claim));
      };
      const waiter = { claim, start };
      const timer = longestWaitMs === undefined ? undefined : setTimeout(giveUp, longestWaitMs);
      signal?.addEventListener('abort', giveUp);
      caller.waiters.add(waiter);
      league.waiting++;
      this.waiting++;
    });
  }

  private hold(claim: Claim): Release {
    const uses = this.usesOf(claim);
    for (const use of uses) use.held++;
    this.held++;
    return () => {
      for (const use of uses) use.held--;
      this.held--;
      this.requeue(claim);
      if (this.waiting > 0) this.nextWaiter()?.start();
    };
  }

  private nextWaiter(): Waiter | undefined {
    for (const league of this.leagues.values()) {
      if (league.waiting === 0 || league.held >= (this.limits.forALeague ?? Infinity)) continue;
      for (const { waiters } of league.callers.values()) {
        const [first] = waiters;
        if (first && !this.limitReachedBy(first.claim)) return first;
      }
    }
    return undefined;
  }

  private limitReachedBy(claim: Claim): { whose: string; most: number } | undefined {
    const { inAll = Infinity, forALeague = Infinity, forACaller = Infinity } = this.limits;
    const league = this.leagues.get(leagueKey(claim));
    const own = claim.most ?? forACaller;
    if ((league?.callers.get(claim.caller)?.held ?? 0) >= own) return { whose: 'This caller', most: own };
    if ((league?.held ?? 0) >= forALeague) return { whose: 'This league', most: forALeague };
    const most = claim.isStaff ? inAll : Math.ceil(inAll * CROWDS_PART);
    return this.held >= most ? { whose: 'The service', most } : undefined;
  }

  private refusalOf(claim: Claim): Error {
    if (this.limits.refusal) return this.limits.refusal();
    const { whose = '', most = 0 } = this.limitReachedBy(claim) ?? {};
    const queue = this.limits.waiting ? ', and too many more are waiting' : '';
    return new Refusal(
      'unavailable',
      `${whose} has reached its limit of ${this.limits.what} under way, ${most.toLocaleString('en')}${queue}. Try again shortly.`,
    );
  }

  private usesOf(claim: Claim): [LeagueUse, CallerUse] {
    let league = this.leagues.get(leagueKey(claim));
    if (!league) this.leagues.set(leagueKey(claim), (league = { held: 0, waiting: 0, callers: new Map() }));
    let caller = league.callers.get(claim.caller);
    if (!caller) league.callers.set(claim.caller, (caller = { held: 0, waiters: new Set() }));
    return [league, caller];
  }

  private requeue(claim: Claim): void {
    const [league, caller] = this.usesOf(claim);
    sendBack(league.callers, claim.caller, caller, caller.held + caller.waiters.size > 0);
    sendBack(this.leagues, leagueKey(claim), league, league.callers.size > 0);
  }
}
