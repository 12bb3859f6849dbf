import { Logger } from '@nestjs/common';

/** A job that runs again and again, never two runs at once, and survives its own failures. */
export class Routine {
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private stopped = false;
  private failing = false;

  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    private readonly job: () => Promise<void>,
  ) {}

  start(firstPauseMs = this.pauseMs): void {
    if (this.stopped) return;
    this.timer = setTimeout(() => {
      this.running = this.run();
    }, firstPauseMs).unref();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async run(): Promise<void> {
    try {
      await this.job();
      this.failing = false;
    } catch (error) {
      // One line for an outage, not one a second.
      if (!this.failing) new Logger(this.name).error(error);
      this.failing = true;
    }
    this.start();
  }
}
