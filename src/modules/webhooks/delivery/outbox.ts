import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { Database } from '../../../database/database.js';
import { playerIdsOf } from '../../../domain/events.js';
import type { LedgerEvent } from '../../../domain/rulebook.js';
import { eventSentence } from '../../../domain/sentences.js';
import { GapInLog } from '../../../event-store/log.js';
import type { OpenLeague } from '../../../http/caller.js';
import { type EventPage, ListEvents } from '../../history/index.js';
import { readLeague } from '../../leagues/index.js';
import { externalIdsOf } from '../../players/index.js';
import type { Message } from '../signature.js';
import type { WebhookRow } from '../webhook-rows.js';
import { Honours } from './honours.js';

/** A league's head, and with it the count of its erasures, is read again after so long. */
export const HEAD_MS = 200;
const PAGE_EVENTS = 100;

/** The events after a position, as one read gave them. */
interface Page {
  after: number;
  upTo: number;
  read: Promise<EventPage>;
  /** By position, and by whether they have external ids. */
  bodies: Map<string, Promise<string>>;
}

/** Turns the log into messages. A league's webhooks share each read, and each body. */
@Injectable()
export class Outbox {
  private readonly heads = new LRUCache<number, Promise<OpenLeague>>({ max: 1_000, ttl: HEAD_MS });
  private readonly pages = new LRUCache<string, Page>({ max: 200, ttl: 10_000, ttlAutopurge: true });

  constructor(
    private readonly database: Database,
    private readonly queries: QueryBus,
    private readonly honours: Honours,
  ) {
    database.clearWhenReplaced(this.heads, this.pages);
  }

  /** The next message that a webhook wants, or a position up to which it wants none. Nothing, if it has caught up. */
  async next(
    leagueId: number,
    after: number,
    { types, externalIds }: Pick<WebhookRow, 'types' | 'externalIds'>,
  ): Promise<{ position: number; message?: Message } | undefined> {
    const league = await this.headOf(leagueId);
    if (after >= league.position) return undefined;
    const page = this.pageAfter(league, after);
    const { items } = await page.read;
    if (items.length !== page.upTo - page.after) throw new GapInLog();
    const event = items.find(({ position, type }) => position > after && (types?.includes(type) ?? true));
    if (!event) return { position: page.upTo };

    const key = `${event.position} ${String(externalIds)}`;
    const body = page.bodies.get(key) ?? this.bodyOf(league, page, event, externalIds);
    page.bodies.set(key, body);
    // After a restore a position may have another event, which then has another hash.
    return { position: event.position, message: { id: `msg_${event.hash.slice(0, 32)}`, body: await body } };
  }

  forgetHead(leagueId: number): void {
    this.heads.delete(leagueId);
  }

  private headOf(leagueId: number): Promise<OpenLeague> {
    let league = this.heads.get(leagueId);
    if (!league) this.heads.set(leagueId, (league = readLeague(this.database, leagueId)));
    return league;
  }

  /** A page ends at a round position or at the head, so that webhooks which are near each other ask for the same. */
  private pageAfter(league: OpenLeague, after: number): Page {
    const block = Math.floor(after / PAGE_EVENTS);
    const key = `${league.leagueId} ${league.settings.erasures} ${block}`;
    const kept = this.pages.get(key);
    if (kept && kept.after <= after && after < kept.upTo) return kept;
    const upTo = Math.min((block + 1) * PAGE_EVENTS, league.position);
    // With no reader, it holds only what anybody who may read the league is shown.
    const filter = { after, limit: upTo - after };
    const read = this.queries.execute(new ListEvents({ league, filter, reader: undefined }));
    const page = { after, upTo, read, bodies: new Map() };
    this.pages.set(key, page);
    return page;
  }

  private async bodyOf(
    league: OpenLeague,
    page: Page,
    event: LedgerEvent,
    withIds: boolean,
  ): Promise<string> {
    const words = await page.read;
    const { winners, top } = await this.honours.of(league, event);
    const names = Object.fromEntries([
      ...playerIdsOf(event).map((id) => [id, words.names[id] ?? ''] as const),
      ...(winners ?? []).map(({ playerId, name }) => [playerId, name] as const),
      ...(top ?? []).map(({ id, name }) => [id, name] as const),
    ]);
    const externalIds = withIds ? await this.externalIdsOf(league, Object.keys(names)) : undefined;
    const sentence = eventSentence(event, words);
    const data = { league: league.slug, event, names, sentence, externalIds, winners, top };
    return JSON.stringify({ type: event.type, timestamp: event.at, data });
  }

  /** The organiser who asked for them may read them. */
  private async externalIdsOf(
    { leagueId }: OpenLeague,
    playerIds: string[],
  ): Promise<Record<string, string>> {
    return Object.fromEntries(await externalIdsOf(this.database, leagueId, { role: 'organiser' }, playerIds));
  }
}
