import { Logger } from '@nestjs/common';

/** A job that runs again and again, never two runs at once, and survives its own failures. */
export class PeriodicJob {
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private stopped = false;
  private failing = false;

  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    /** It may return the pause that is to follow it. */
    private readonly job: () => Promise<unknown>,
  ) {}

  start(firstPauseMs = this.pauseMs): void {
    if (this.stopped) return;
    this.timer = setTimeout(() => {
      this.running = this.run();
    }, firstPauseMs).unref();
  }

  /** Settles once the first run has ended, well or not. */
  startNow(): Promise<void> {
    return (this.running = this.run());
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async run(): Promise<void> {
    let pauseMs = this.pauseMs;
    try {
      const asked = await this.job();
      if (typeof asked === 'number') pauseMs = asked;
      this.failing = false;
    } catch (error) {
      // One line for an outage, not one a second.
      if (!this.failing) new Logger(this.name).error(error);
      this.failing = true;
    }
    this.start(pauseMs);
  }
}
