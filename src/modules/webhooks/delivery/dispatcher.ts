import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { BatchCommitted } from '../../../event-store/committed.js';
import { RetiredLeague } from '../../../event-store/heads.js';
import { PeriodicJob } from '../../../event-store/periodic-job.js';
import { Clock } from '../../../event-store/providers.js';
import { IS_DUE, Lease, type WebhookKey } from './lease.js';
import { Outbox } from './outbox.js';
import { Pace } from './pace.js';
import { Sender } from './sender.js';

const LOOK_MS = 200;
/** How often it looks at every league, for what another instance wrote and did not live to deliver. */
const SWEEP_MS = 5_000;
const MOST_SENDERS = 1_000;

const behind = (among: string): string => `
  SELECT webhooks.league_id AS "leagueId", id, due FROM webhooks JOIN heads ON heads.league_id = webhooks.league_id
  WHERE ${among} AND ${IS_DUE} AND delivered < heads.position AND NOT retired`;
const IN_TURN = `ORDER BY due LIMIT ${MOST_SENDERS}`;
const IN_ALL_LEAGUES = `${behind('true')} ${IN_TURN}`;
const WOKEN_OR_FAILING = `${behind('webhooks.league_id = ANY ($2::integer[])')}
  UNION ${behind(`status = 'failing'`)} ${IN_TURN}`;

const keyOf = ({ leagueId, id }: WebhookKey): string => `${leagueId} ${id}`;

/**
 * Finds the webhooks that are behind their league, and starts a sender for each. This is no `DueWork`: what makes a
 * webhook due is a commit, and the scheduler would have to read every idle league's head to learn of one.
 */
@Injectable()
@EventsHandler(BatchCommitted)
export class Dispatcher implements IEventHandler<BatchCommitted>, OnModuleDestroy {
  private readonly looking = new PeriodicJob('Webhooks', LOOK_MS, () => this.look());
  private readonly underWay = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private readonly woken = new Set<number>();
  private hasCommitted = false;
  private sweptMs = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly sender: Sender,
    private readonly outbox: Outbox,
    private readonly pace: Pace,
  ) {}

  start(): void {
    this.looking.start(0);
  }

  handle({ leagueId, commands }: BatchCommitted): void {
    this.woken.add(leagueId);
    this.hasCommitted = true;
    if (commands.includes('ErasePlayer')) this.outbox.forgetHead(leagueId);
  }

  /** A sender on another instance stops when it next renews its lease. */
  interrupt(leagueId: number, id: string): void {
    this.underWay.get(keyOf({ leagueId, id }))?.stop.abort();
  }

  async onModuleDestroy(): Promise<void> {
    await this.looking.stop();
    const senders = [...this.underWay.values()];
    for (const { stop } of senders) stop.abort();
    await Promise.all(senders.map(({ ended }) => ended));
  }

  private async look(): Promise<void> {
    this.pace.adjust(this.hasCommitted);
    this.hasCommitted = false;
    for (const webhook of await this.due()) {
      const key = keyOf(webhook);
      if (this.underWay.has(key) || this.underWay.size >= MOST_SENDERS) continue;
      const stop = new AbortController();
      const ended = this.deliver(webhook, stop.signal).finally(() => {
        this.underWay.delete(key);
        this.woken.add(webhook.leagueId);
      });
      this.underWay.set(key, { stop, ended });
    }
  }

  private due(): Promise<WebhookKey[]> {
    const [now, woken] = [new Date(this.clock.nowMs()).toISOString(), [...this.woken]];
    this.woken.clear();
    if (performance.now() - this.sweptMs < SWEEP_MS)
      return this.database.query(WOKEN_OR_FAILING, [now, woken], { prepared: true });
    this.sweptMs = performance.now();
    return this.database.query(IN_ALL_LEAGUES, [now]);
  }

  private async deliver(webhook: WebhookKey, signal: AbortSignal): Promise<void> {
    try {
      await this.pace.turn();
      const lease = await Lease.take(this.database, webhook, this.clock.nowMs());
      if (lease) await this.sender.send(lease, signal);
    } catch (error) {
      if (!(error instanceof RetiredLeague)) new Logger(`Webhook ${webhook.id}`).error(error);
    }
  }
}
