import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { FastifyReply } from 'fastify';
import { Database } from '../database/database.js';
import type { OpenLeague } from '../http/caller.js';
import { beginStream } from '../http/downloads.js';
import { WholeNumber } from '../http/fields.js';
import { Shares } from '../http/shares.js';
import { BatchCommitted } from '../ledger/committed.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import { keyIdOf } from '../rules/rights.js';
import { LeagueFeed } from './league-feed.js';

const EVENT_STREAM = 'text/event-stream';

export class StreamDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description:
      'The last position already seen; the head by default. The header Last-Event-ID overrides it.',
    optional: true,
    inQuery: true,
  })
  after?: number;
}

function startOf({ request }: FastifyReply, league: OpenLeague, after = league.position): number {
  const header = request.headers['last-event-id']?.toString();
  if (header && !/^\d{1,15}$/.test(header))
    throw invalidField('Last-Event-ID', 'Last-Event-ID must be a position.');
  const start = header ? Number(header) : after;
  if (start <= league.position) return start;
  throw invalidField('after', `Position ${start} is in the future: the ledger ends at ${league.position}.`);
}

@Injectable()
@EventsHandler(BatchCommitted)
export class LiveStreams implements IEventHandler<BatchCommitted>, OnModuleDestroy {
  private readonly feeds = new Map<number, LeagueFeed>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly shares: Shares,
  ) {}

  open(reply: FastifyReply, league: OpenLeague, { after }: StreamDto): void {
    if (this.stopping) throw new Refusal('unavailable', 'The service is stopping. Connect again shortly.');
    const start = startOf(reply, league, after);
    const { leagueId } = league;
    if (reply.raw.destroyed) return;
    if (reply.request.method === 'HEAD') return void beginStream(reply, EVENT_STREAM).end();
    this.shares.admitStream(reply);
    const response = beginStream(reply, EVENT_STREAM);
    // With no id yet, an EventSource that reconnects would start from the head of that later moment.
    response.write(`retry: 1000\nid: ${start}\n\n`);

    const feed =
      this.feeds.get(leagueId) ?? new LeagueFeed(this.database, league, () => this.feeds.delete(leagueId));
    this.feeds.set(leagueId, feed);
    const actor = reply.request.caller?.actor;
    feed.add({ response, after: start, access: actor && (keyIdOf(actor) ?? actor) });
  }

  handle({ leagueId }: BatchCommitted): void {
    this.feeds.get(leagueId)?.wake();
  }

  onModuleDestroy(): void {
    this.stopping = true;
    for (const feed of this.feeds.values()) feed.endAll();
  }
}
