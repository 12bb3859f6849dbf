import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';

/** The share of its time for which the process works, above which play would notice deliveries. */
const BUSY = 0.4;
const TURN_MS = 8;

/** Deliveries give way to play: while commands keep this process busy, all webhooks together take one turn in 8 ms. */
@Injectable()
export class Pace {
  private usage = performance.eventLoopUtilization();
  private isYielding = false;
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** Called several times a second. */
  adjust(hasCommitted: boolean): void {
    const usage = performance.eventLoopUtilization();
    this.isYielding = hasCommitted && performance.eventLoopUtilization(usage, this.usage).utilization > BUSY;
    this.usage = usage;
  }

  async turn(): Promise<void> {
    if (!this.isYielding) return;
    await (this.lastTurn = this.lastTurn.then(() => (this.isYielding ? setTimeout(TURN_MS) : undefined)));
  }
}
