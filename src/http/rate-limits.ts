import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../domain/refusal.js';
import type { Caller } from './caller.js';
import { HttpSettings } from './http-settings.js';

/** Long enough that a whole class may load the page in the same second. */
const WINDOW_SECONDS = 5;

function limiter(perSecond: number): RateLimiterMemory | undefined {
  return perSecond > 0
    ? new RateLimiterMemory({ points: perSecond * WINDOW_SECONDS, duration: WINDOW_SECONDS })
    : undefined;
}

/** Counted by each instance for itself. */
@Injectable()
export class RateLimits {
  private readonly byKey?: RateLimiterMemory;
  private readonly byAddress?: RateLimiterMemory;

  constructor(private readonly settings: HttpSettings) {
    this.byKey = limiter(settings.keyRateLimit);
    this.byAddress = limiter(settings.keylessRateLimit);
  }

  /** A wrong key counts as no key. */
  async count(reply: FastifyReply, caller?: Caller): Promise<void> {
    if (caller?.role === 'admin') return;
    try {
      await (caller ? this.byKey?.consume(caller.actor) : this.byAddress?.consume(reply.request.ip));
    } catch (verdict) {
      if (!(verdict instanceof RateLimiterRes)) throw verdict;
      const seconds = Math.max(1, Math.ceil(verdict.msBeforeNext / 1000));
      const limit = caller
        ? `A key may make ${this.settings.keyRateLimit}`
        : `An address with no key may make ${this.settings.keylessRateLimit}`;
      reply.header('retry-after', seconds);
      throw new Refusal('rate-limited', `${limit} requests a second. Wait ${seconds} s.`);
    }
  }
}
