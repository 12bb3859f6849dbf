import { Refusal } from '../rules/refusal.js';

export interface ShareLimits {
  /** What is shared, in the plural, for a refusal. */
  what: string;
  inAll: number;
  forALeague: number;
  forACaller: number;
  /** How many more of a league's may wait. One caller may have half of them. */
  waiting: number;
}

export interface Claim {
  league: string;
  caller: string;
  /** The admin, organisers and auditors count apart from their league's crowd, which cannot shut them out. */
  isStaff: boolean;
  /** In place of the share's `forACaller`. */
  most?: number;
  /** Gives up the wait. */
  signal?: AbortSignal;
}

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

/** Of `inAll`. The rest is kept for staff. */
const CROWDS_PART = 3 / 4;

function leagueKey({ league, isStaff }: Claim): string {
  return isStaff ? `${league} staff` : league;
}

/** Maps keep their order, so this sends an entry to the back of its queue. */
function sendBack<Use>(uses: Map<string, Use>, key: string, use: Use, isInUse: boolean): void {
  uses.delete(key);
  if (isInUse) uses.set(key, use);
}

/** One scarce thing. Leagues take it in turn, and so do the callers within each. */
export class Share {
  private held = 0;
  private waiting = 0;
  private readonly leagues = new Map<string, LeagueUse>();

  constructor(private readonly limits: ShareLimits) {}

  async during<T>(claim: Claim, job: () => T | Promise<T>): Promise<T> {
    const release = await this.take(claim);
    try {
      return await job();
    } finally {
      release();
    }
  }

  /** For what cannot wait. */
  takeNow(claim: Claim): Release {
    if (!this.hasRoomFor(claim)) throw this.refusalOf(claim);
    return this.hold(claim);
  }

  private take(claim: Claim): Release | Promise<Release> {
    const { signal } = claim;
    signal?.throwIfAborted();
    if (this.hasRoomFor(claim)) return this.hold(claim);

    const [league, caller] = this.usesOf(claim);
    if (league.waiting >= this.limits.waiting || caller.waiters.size >= this.limits.waiting / 2) {
      const refusal = this.refusalOf(claim);
      this.requeue(claim);
      throw refusal;
    }
    return new Promise((resolve, reject) => {
      const leaveQueue = (): void => {
        signal?.removeEventListener('abort', giveUp);
        caller.waiters.delete(waiter);
        league.waiting--;
        this.waiting--;
      };
      const giveUp = (): void => {
        leaveQueue();
        this.requeue(claim);
        reject(signal?.reason as Error);
      };
      const start = (): void => {
        leaveQueue();
        resolve(this.hold(claim));
      };
      const waiter = { claim, start };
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
      if (league.waiting === 0 || league.held >= this.limits.forALeague) continue;
      for (const { waiters } of league.callers.values()) {
        const [first] = waiters;
        if (first && this.hasRoomFor(first.claim)) return first;
      }
    }
    return undefined;
  }

  private hasRoomFor(claim: Claim): boolean {
    return this.limitReachedBy(claim) === undefined;
  }

  private limitReachedBy(claim: Claim): { whose: string; most: number } | undefined {
    const { inAll, forALeague, forACaller } = this.limits;
    const league = this.leagues.get(leagueKey(claim));
    const own = claim.most ?? forACaller;
    if ((league?.callers.get(claim.caller)?.held ?? 0) >= own) return { whose: 'This caller', most: own };
    if ((league?.held ?? 0) >= forALeague) return { whose: 'This league', most: forALeague };
    const most = claim.isStaff ? inAll : Math.ceil(inAll * CROWDS_PART);
    return this.held >= most ? { whose: 'The service', most } : undefined;
  }

  private refusalOf(claim: Claim): Refusal {
    const { whose = '', most = 0 } = this.limitReachedBy(claim) ?? {};
    const queue = this.limits.waiting > 0 ? ', and too many more are waiting' : '';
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
