import { setImmediate } from 'node:timers/promises';

const STRETCH_MS = 10;

/** Lets the event loop breathe during a long read. Asking is cheap, where an `await` for every line is not. */
export class Pace {
  private sinceMs = performance.now();

  get due(): boolean {
    return performance.now() - this.sinceMs > STRETCH_MS;
  }

  async breathe(): Promise<void> {
    await setImmediate();
    this.sinceMs = performance.now();
  }
}
