// Who gets a connection next. Writes go first, and everything else still gets on.
import { classify } from './errors.js';
import { CONNECT_TIMEOUT_MS } from './session.js';

export type Priority = 'write' | 'other';

export interface Admission {
  during<T>(priority: Priority, work: () => Promise<T>): Promise<T>;
}

/** Keeps a quarter of a server's connections for writes. */
export class ServerAdmission implements Admission {
  private free: number;
  private readonly waiting = new Set<() => void>();

  constructor(poolSize: number) {
    this.free = poolSize - Math.ceil(poolSize / 4);
  }

  during<T>(priority: Priority, work: () => Promise<T>): Promise<T> {
    return priority === 'write' ? work() : this.inTurn(work);
  }

  private async inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await this.wait();
    try {
      return await work();
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.free++;
    }
  }

  private wait(): Promise<void> {
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        this.waiting.delete(admit);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        this.waiting.delete(admit);
        reject(classify(new Error('No connection to the database came free.')));
      }, CONNECT_TIMEOUT_MS);
      this.waiting.add(admit);
    });
  }
}

/** Once another statement has waited so long, it takes turns with the writes. */
const LONGEST_DEFERENCE_MS = 10;

/** The embedded store has one connection, and a statement holds the whole process until it ends. */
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
