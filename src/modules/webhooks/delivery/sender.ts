import { setTimeout } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Clock } from '../../../event-store/providers.js';
import { Metrics } from '../../../http/metrics.js';
import { afterFailure, type Health, healthy } from './back-off.js';
import { Courier } from './courier.js';
import type { Lease } from './lease.js';
import { HEAD_MS, Outbox } from './outbox.js';
import { Pace } from './pace.js';

/** A webhook that has caught up keeps its lease for a moment, because in play the next event is never far off. */
const LINGER_MS = 1_000;
/** A lease is then given up, so that webhooks take turns where more are due than an instance sends at once. */
const LONGEST_SPELL_MS = 30_000;

/** Delivers a webhook's events, one at a time and in order, until it has caught up or a try fails. */
@Injectable()
export class Sender {
  private readonly tries: Counter;

  constructor(
    private readonly outbox: Outbox,
    private readonly courier: Courier,
    private readonly pace: Pace,
    private readonly clock: Clock,
    { registry }: Metrics,
  ) {
    this.tries = new Counter({
      name: 'playledger_webhook_tries_total',
      help: 'Tries at delivering an event to a webhook, by their outcome.',
      labelNames: ['outcome'],
      registers: [registry],
    });
    for (const outcome of ['delivered', 'failed']) this.tries.inc({ outcome }, 0);
  }

  /** After an error the lease is left to lapse, which spaces out the next attempts. */
  async send(lease: Lease, signal: AbortSignal): Promise<void> {
    const { leagueId, webhook } = lease;
    const url = new URL(webhook.url);
    const isStopped = (): boolean => signal.aborted;
    const endMs = performance.now() + LONGEST_SPELL_MS;
    let { delivered } = webhook;
    let health: Health = webhook;
    let idleMs = 0;

    while (!isStopped() && idleMs < LINGER_MS && performance.now() < endMs) {
      await this.pace.turn();
      const next = await this.outbox.next(leagueId, delivered, webhook);
      if (!(await lease.holds(delivered, health))) return;
      if (!next) {
        idleMs += HEAD_MS;
        await setTimeout(HEAD_MS, undefined, { signal }).catch(() => undefined);
        continue;
      }
      idleMs = 0;
      if (next.message) {
        const failure = await this.courier.post(url, webhook.secret, next.message, signal);
        if (failure && isStopped()) break;
        this.tries.inc({ outcome: failure ? 'failed' : 'delivered' });
        health = failure ? afterFailure(health, failure, this.clock.nowMs()) : healthy(this.clock.nowMs());
        if (failure) break;
      }
      delivered = next.position;
    }
    if (health.status !== webhook.status && health.status !== 'active')
      new Logger('Webhooks').warn({
        msg: `A webhook is ${health.status}`,
        webhookId: webhook.id,
        reason: health.lastError,
      });
    await lease.release(delivered, health);
  }
}
