const LONGEST_WAIT_MS = 250;

/**
 * A batch that is decided and then waits for a connection can take in nothing more. So a league first waits here,
 * while more commands join it. This only saves statements: after a short while it goes on without a place.
 */
export class BatchPlaces {
  private readonly waiting = new Set<() => void>();

  constructor(private free: number) {}

  async during<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else if (!(await this.wait())) return work();
    try {
      return await work();
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.free++;
    }
  }

  private wait(): Promise<boolean> {
    return new Promise((resolve) => {
      const end = (hasPlace = true): void => {
        this.waiting.delete(end);
        clearTimeout(timer);
        resolve(hasPlace);
      };
      const timer = setTimeout(end, LONGEST_WAIT_MS, false);
      this.waiting.add(end);
    });
  }
}
