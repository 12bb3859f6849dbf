import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { RateLimited } from '../../domain/refusal.js';
import { counted } from '../../domain/wording.js';
import { Clock } from '../../event-store/providers.js';

const MOST_WRONG_CODES = 200;
const WINDOW_MS = 10 * 60_000;

/**
 * Tells an address that sends many wrong codes to back off. A whole school may share the address, so a right code is
 * never held up. Guessing is kept hopeless by the number of codes, and by the rate limit on all requests.
 */
@Injectable()
export class WrongCodes {
  private readonly windows = new LRUCache<string, { count: number; endMs: number }>({ max: 10_000 });

  constructor(private readonly clock: Clock) {}

  /** Throws if the address has sent too many. */
  count(address: string): void {
    const nowMs = this.clock.nowMs();
    const last = this.windows.get(address);
    const { count, endMs } = last && nowMs < last.endMs ? last : { count: 0, endMs: nowMs + WINDOW_MS };
    this.windows.set(address, { count: count + 1, endMs });
    if (count < MOST_WRONG_CODES) return;
    const seconds = Math.ceil((endMs - nowMs) / 1000);
    throw new RateLimited(
      `This code is not in force, and too many wrong ones have come from this address in ten minutes, which end in ${counted(seconds, 'second')}. Check the code: a right one works at once.`,
      seconds,
    );
  }
}
