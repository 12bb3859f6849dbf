// Who gets a connection next. Writes go first, and everything else still gets on.
import { ANYBODY, ConcurrencyLimiter } from './concurrency-limiter.js';
import { classify } from './errors.js';
import { CONNECT_TIMEOUT_MS } from './session.js';

export type Priority = 'write' | 'other';

export interface Admission {
  during<T>(priority: Priority, work: () => Promise<T>): Promise<T>;
}

/** Keeps a quarter of a server's connections for writes. */
export function serverAdmission(poolSize: number): Admission {
  const others = new ConcurrencyLimiter({
    what: 'statements',
    inAll: poolSize - Math.ceil(poolSize / 4),
    longestWaitMs: CONNECT_TIMEOUT_MS,
    refusal: () => classify(new Error('No connection to the database came free.')),
  });
  return { during: (priority, work) => (priority === 'write' ? work() : others.during(ANYBODY, work)) };
}

/** Once another statement has waited so long, it takes turns with the writes. */
const LONGEST_DEFERENCE_MS = 10;

/**
 * The embedded store has one connection, and a statement holds the whole process until it ends. So this, unlike a
 * limiter, leaves the connection idle for a moment in case a write is coming.
 */
export class EmbeddedAdmission implements Admission {
  private readonly queues: Record<Priority, { sinceMs: number; admit: () => void }[]> = {
    write: [],
    other: [],
  };
  private holder?: Priority;
  private last?: Priority;
  private isLookingForWrites = false;

  async during<T>(priority: Priority, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((admit) => {
      this.queues[priority].push({ sinceMs: performance.now(), admit });
      this.choose();
    });
    try {
      return await work();
    } finally {
      [this.last, this.holder] = [priority, undefined];
      this.choose();
    }
  }

  private choose(): void {
    if (this.holder) return;
    const [other] = this.queues.other;
    const isOverdue = other && performance.now() - other.sinceMs > LONGEST_DEFERENCE_MS;
    if (this.queues.write.length > 0) this.admit(isOverdue && this.last === 'write' ? 'other' : 'write');
    else if (other && !this.isLookingForWrites) this.lookForWrites();
  }

  /** A move that is already on its socket takes two turns of the event loop to get here. */
  private lookForWrites(): void {
    this.isLookingForWrites = true;
    setImmediate(() =>
      setImmediate(() => {
        this.isLookingForWrites = false;
        if (!this.holder) this.admit('other');
      }),
    );
  }

  private admit(priority: Priority): void {
    const next = this.queues[priority].shift();
    if (!next) return;
    this.holder = priority;
    next.admit();
  }
}
