const SHORTEST_REST_MS = 400;

/** Runs one piece of work, never twice at once. However often it is asked meanwhile, it runs once more. */
export class Pacer {
  private asked: 'now' | 'soon' | undefined;
  private running = false;
  private restedMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly work: () => Promise<void>) {}

  /** For what a person asked to see. */
  now(): void {
    this.asked = 'now';
    this.schedule();
  }

  /** For a live refresh, which rests between runs, and longer when the service is slow. */
  soon(): void {
    if (this.asked) return;
    this.asked = 'soon';
    this.schedule();
  }

  cancel(): void {
    this.asked = undefined;
    clearTimeout(this.timer);
  }

  private schedule(): void {
    if (this.running || !this.asked) return;
    clearTimeout(this.timer);
    const waitMs = this.asked === 'now' ? 0 : this.restedMs - performance.now();
    this.timer = setTimeout(() => void this.run(), waitMs);
  }

  private async run(): Promise<void> {
    const startMs = performance.now();
    this.asked = undefined;
    this.running = true;
    await this.work();
    const endMs = performance.now();
    this.running = false;
    this.restedMs = endMs + Math.max(SHORTEST_REST_MS, endMs - startMs);
    this.schedule();
  }
}
