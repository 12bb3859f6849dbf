import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { isUUID } from 'class-validator';
import type { FastifyReply } from 'fastify';
import pLimit from 'p-limit';
import { Database } from '../../../database/database.js';
import { invalidField, Refusal } from '../../../domain/refusal.js';
import { keyIdOf } from '../../../domain/rights.js';
import { EVENT_TYPES, type EventType } from '../../../domain/rulebook.js';
import { BatchCommitted, LeagueRetired } from '../../../event-store/committed.js';
import { Clock } from '../../../event-store/providers.js';
import type { OpenLeague } from '../../../http/caller.js';
import { beginStream } from '../../../http/downloads.js';
import { Field, Flag, Id, NamesPlayers, OneOf, PlayerId, unless, WholeNumber } from '../../../http/fields.js';
import { Shares } from '../../../http/shares.js';
import { checkOnePlayerFilter, Involving } from '../involving.js';
import { checkSameHistory, HashAtAfter } from '../same-history.js';
import { type FeedServices, LeagueFeed } from './league-feed.js';
import { Backlog } from './stream-outlets.js';
import type { StreamFilter } from './stream-page.js';
import { SeatFinder } from './stream-seats.js';

const EVENT_STREAM = 'text/event-stream';
/** Other instances' writes show this soon. NOTIFY would be quicker, but slows every commit on the server. */
const POLL_MS = 250;
const HEARTBEAT_MS = 15_000;
const CATCH_UPS_AT_ONCE = 2;
const MOST_SUBJECTS = 8;

function areSubjects(ids: unknown): boolean {
  return Array.isArray(ids) && ids.length <= MOST_SUBJECTS && ids.every((id) => isUUID(id, 'loose'));
}

export class StreamDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description:
      'The last position already seen; the head by default. The header Last-Event-ID overrides it.',
    optional: true,
    inQuery: true,
  })
  after?: number;

  @HashAtAfter()
  hash?: string;

  @OneOf(EVENT_TYPES, { description: 'Events of this type.', optional: true })
  type?: EventType;

  @PlayerId({ description: 'Events that name this player.', optional: true })
  playerId?: string;

  @Involving()
  involving?: string;

  @Id({ description: 'Events of this game.', optional: true })
  gameId?: string;

  @Field(
    {
      description: `Up to ${MOST_SUBJECTS} ids of players and games, with commas between: events that name one of them, and all events of those players' games. Empty for no events.`,
      optional: true,
    },
    {
      schema: { type: 'string' },
      tidy: (text) => (text === '' ? [] : text.split(',')),
      fault: unless(areSubjects, `must be up to ${MOST_SUBJECTS} UUIDs, with commas between`),
    },
  )
  @NamesPlayers()
  about?: string[];

  @Flag({
    description: 'Also send messages named `summary`, which sum up all events, whatever the filters.',
    optional: true,
    inQuery: true,
  })
  summaries?: boolean;

  @Flag({ description: 'Makes each message `{event, texts, names, actors}`.', optional: true, inQuery: true })
  names?: boolean;
}

function filterOf({ type, gameId, playerId, involving, about }: StreamDto): StreamFilter {
  checkOnePlayerFilter({ playerId, involving });
  return { type, gameId, playerId, involving, about: about?.map((id) => id.toLowerCase()) };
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
@EventsHandler(BatchCommitted, LeagueRetired)
export class LiveStreams implements IEventHandler<BatchCommitted | LeagueRetired>, OnModuleDestroy {
  private readonly feeds = new Map<number, LeagueFeed>();
  private readonly services: FeedServices;
  private readonly timers = [
    setInterval(() => void this.poll(), POLL_MS).unref(),
    setInterval(() => this.feeds.forEach((feed) => feed.beat()), HEARTBEAT_MS).unref(),
  ];
  private polling = false;
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly shares: Shares,
    private readonly clock: Clock,
  ) {
    this.services = {
      sql: database,
      backlog: new Backlog(),
      seats: new SeatFinder(database),
      catchUps: pLimit(CATCH_UPS_AT_ONCE),
    };
  }

  async open(reply: FastifyReply, league: OpenLeague, query: StreamDto): Promise<void> {
    await checkSameHistory(this.database, league, query);
    if (this.stopping) throw new Refusal('unavailable', 'The service is stopping. Connect again shortly.');
    const start = startOf(reply, league, query.after);
    const filter = filterOf(query);
    const { leagueId, slug, position, hash } = league;
    if (reply.raw.destroyed) return;
    if (start === position) reply.header('ledger-hash', hash);
    if (reply.request.method === 'HEAD') return void beginStream(reply, EVENT_STREAM).end();
    this.shares.admitStream(reply);
    const response = beginStream(reply, EVENT_STREAM);
    // With no id yet, an EventSource that reconnects would start from the head of that later moment.
    response.write(`retry: 1000\nid: ${start}\n\n`);

    const feed =
      this.feeds.get(leagueId) ??
      new LeagueFeed(this.services, { leagueId, slug }, { position, hash }, () =>
        this.feeds.delete(leagueId),
      );
    this.feeds.set(leagueId, feed);
    const actor = reply.request.caller?.actor;
    const access = actor && (keyIdOf(actor) ?? actor);
    const wordsFor = query.names ? { reader: reply.request.caller } : undefined;
    const expiresMs = reply.request.caller?.expiresMs;
    const hasExpired = expiresMs === undefined ? undefined : () => this.clock.nowMs() >= expiresMs;
    feed.add({
      response,
      after: start,
      access,
      hasExpired,
      filter,
      wantsSummaries: query.summaries ?? false,
      wordsFor,
    });
  }

  handle(event: BatchCommitted | LeagueRetired): void {
    this.feeds.get(event.leagueId)?.[event instanceof BatchCommitted ? 'wake' : 'endAll']();
  }

  onModuleDestroy(): void {
    this.stopping = true;
    this.timers.forEach(clearInterval);
    for (const feed of this.feeds.values()) feed.endAll();
  }

  /** One statement for all leagues. The embedded store has no writer but this instance, which wakes its own feeds. */
  private async poll(): Promise<void> {
    this.services.backlog.cutStalled();
    if (this.polling || this.feeds.size === 0 || this.database.isEmbedded) return;
    this.polling = true;
    const heads = await this.database
      .query<{ leagueId: number; position: number; retired: boolean }>(
        'SELECT league_id AS "leagueId", position, retired FROM heads WHERE league_id = ANY ($1)',
        [[...this.feeds.keys()]],
      )
      .catch(() => []); // The listeners wait, and then go on where they were.
    this.polling = false;
    for (const { leagueId, position, retired } of heads) {
      const feed = this.feeds.get(leagueId);
      if (retired) feed?.endAll();
      else if (feed && feed.position < position) feed.wake();
    }
  }
}
