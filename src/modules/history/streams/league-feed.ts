import type { ServerResponse } from 'node:http';
import type { LimitFunction } from 'p-limit';
import type { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import type { Receipt } from '../../../domain/event.js';
import { gameIdOf } from '../../../domain/events.js';
import type { LedgerEvent } from '../../../domain/rulebook.js';
import { RetiredLeague } from '../../../event-store/heads.js';
import { type EventSearch, findEvents, type LeagueRef } from '../../../event-store/log.js';
import type { Reader } from '../../auth/index.js';
import { readLeague } from '../../leagues/index.js';
import { Glossary } from '../glossary.js';
import { type Backlog, Outlet } from './stream-outlets.js';
import { type StreamFilter, StreamPage } from './stream-page.js';
import type { SeatFinder } from './stream-seats.js';
import { Summaries } from './stream-summaries.js';

const EVENTS_A_PAGE = 500;
const RETRY_MS = 250;
const HEARTBEAT = Buffer.from(': still here\n\n');

/** A round costs more the more listeners it has, so a hall's rounds come less often than a class's. */
const PAUSES_MS = {
  read: { least: 20, aListener: 1 / 3, most: 100 },
  summary: { least: 100, aListener: 3, most: 900 },
};

export interface Listener {
  response: ServerResponse;
  /** The last position that it has been sent, or that its filter has passed over. */
  after: number;
  /** Its key's id; `admin`; or nothing, if it reads a public league. */
  access?: string;
  /** Whether its key has expired by now. */
  hasExpired?: () => boolean;
  filter: StreamFilter;
  wantsSummaries: boolean;
  /** If it wants names and notes with each event. */
  wordsFor?: { reader: Reader };
}

interface Place extends Listener {
  outlet: Outlet;
  /** Its access has been checked since it joined. Until then it is sent nothing. */
  admitted: boolean;
  summarisedUpTo: number;
}

/** What the feeds of an instance share. */
export interface FeedServices {
  sql: Database;
  backlog: Backlog;
  seats: SeatFinder;
  /** The turns of those who read pages of the past. */
  catchUps: LimitFunction;
}

/** Runs a job when asked, one run at a time, with a pause after each. One that fails is tried again. */
class PacedJob {
  private busy = false;
  private askedMeanwhile = false;

  constructor(
    private readonly job: () => Promise<void> | void,
    private readonly pauseMs: () => number,
  ) {}

  ask(): void {
    this.askedMeanwhile = this.busy;
    if (!this.busy) void this.run();
  }

  private async run(): Promise<void> {
    this.busy = true;
    let pauseMs = this.pauseMs();
    try {
      await this.job();
    } catch {
      [pauseMs, this.askedMeanwhile] = [RETRY_MS, true];
    }
    setTimeout(() => {
      this.busy = false;
      if (this.askedMeanwhile) this.ask();
    }, pauseMs).unref();
  }
}

/**
 * One league's listeners. New events are read once for all of them. Those who are behind take turns at one more
 * read, so a league never uses more than two connections.
 */
export class LeagueFeed {
  private readonly places = new Set<Place>();
  /** In the order of their turns. */
  private readonly behind = new Set<Place>();
  private readonly summaries = new Summaries();
  private readonly reading = new PacedJob(
    () => this.readOn(),
    () => this.pauseMs('read'),
  );
  private readonly summarising = new PacedJob(
    () => this.summarise(),
    () => this.pauseMs('summary'),
  );
  private readonly catchingUp = new PacedJob(
    () => this.services.catchUps(() => this.catchUp()),
    () => 0,
  );

  /** `head` is the last event that it has read. No admitted listener had lost its access by then. */
  constructor(
    private readonly services: FeedServices,
    private readonly league: LeagueRef,
    private head: Receipt,
    private readonly onEmpty: () => void,
  ) {}

  get position(): number {
    return this.head.position;
  }

  add(listener: Listener): void {
    const { response, after } = listener;
    const outlet = new Outlet(response, this.services.backlog, () => this.resume(place));
    const place: Place = { ...listener, outlet, admitted: false, summarisedUpTo: after };
    this.places.add(place);
    response.once('close', () => this.remove(place));
    if (response.destroyed) this.remove(place);
    else this.wake();
  }

  wake(): void {
    this.reading.ask();
  }

  /** A filter may pass nothing for hours, so its listener is told how far along it can resume. */
  beat(): void {
    for (const place of this.places) if (place.hasExpired?.()) this.end(place);
    for (const { outlet, filter, after, wantsSummaries } of this.places) {
      if (!outlet.isEmpty) continue;
      const isPassedOver =
        !wantsSummaries &&
        after === this.position &&
        Object.values(filter).some((value) => value !== undefined);
      outlet.write(
        isPassedOver
          ? Buffer.from(`event: position\nid: ${after}\ndata: ${JSON.stringify(this.head)}\n\n`)
          : HEARTBEAT,
      );
    }
  }

  endAll(): void {
    for (const place of this.places) this.end(place);
  }

  private pauseMs(round: keyof typeof PAUSES_MS): number {
    const { least, aListener, most } = PAUSES_MS[round];
    return Math.min(most, Math.max(least, this.places.size * aListener));
  }

  private end(place: Place): void {
    this.remove(place);
    place.outlet.end();
  }

  private remove(place: Place): void {
    this.behind.delete(place);
    if (this.places.delete(place) && this.places.size === 0) this.onEmpty();
  }

  private async readOn(): Promise<void> {
    if (this.places.size === 0) return;
    const after = this.position;
    const events = await this.find({ after, upTo: after + EVENTS_A_PAGE });
    const { position, hash } = events.at(-1) ?? this.head;
    // Access is read after the events, so that nothing past a revocation is ever sent. No event of a game revokes.
    const mayRevoke = events.some((event) => gameIdOf(event) === undefined);
    const page = await this.pageOf(after, position, events);
    await this.admit([...this.places].filter(({ admitted }) => mayRevoke || !admitted));
    this.head = { position, hash };
    this.summaries.note(events);
    for (const place of this.places) this.send(place, page);
    this.summarising.ask();
    if (events.length === EVENTS_A_PAGE) this.wake();
  }

  private async admit(places: Place[]): Promise<void> {
    if (places.length === 0) return;
    try {
      const { settings } = await readLeague(this.services.sql, this.league.leagueId);
      const revoked = await this.revokedAmong(places);
      for (const place of places) {
        place.admitted = place.access === undefined ? settings.public : !revoked.has(place.access);
        if (!place.admitted) this.end(place);
      }
    } catch (error) {
      if (!(error instanceof RetiredLeague)) throw error;
      this.endAll();
    }
  }

  private async revokedAmong(places: Place[]): Promise<Set<string>> {
    const keyIds = places.flatMap(({ access }) => (access === undefined || access === 'admin' ? [] : access));
    if (keyIds.length === 0) return new Set();
    const rows = await this.services.sql.query<{ id: string }>(
      `SELECT id FROM keys WHERE ${inUse('keys')} AND id = ANY ($2::uuid[]) AND revoked`,
      [this.league.leagueId, [...new Set(keyIds)]],
    );
    return new Set(rows.map(({ id }) => id));
  }

  private send(place: Place, page: StreamPage): void {
    if (!place.admitted) return;
    if (place.hasExpired?.()) return this.end(place);
    const suits = place.after >= page.after && place.after < page.upTo && (page.glossary ?? !place.wordsFor);
    if (suits && place.outlet.hasRoom) {
      const chunk = page.chunkFor(place.filter, place.after, place.wordsFor);
      place.after = page.upTo;
      if (chunk) place.outlet.write(chunk);
    }
    this.queueIfBehind(place);
  }

  private resume(place: Place): void {
    if (!this.places.has(place)) return;
    this.queueIfBehind(place);
    this.summarising.ask();
  }

  private queueIfBehind(place: Place): void {
    if (place.after >= this.position || !place.outlet.hasRoom) return void this.behind.delete(place);
    this.behind.add(place);
    this.catchingUp.ask();
  }

  /** One page, for the listener whose turn it is, and for all who are within it. */
  private async catchUp(): Promise<void> {
    const [first] = this.behind;
    if (!first) return;
    const { after } = first;
    const { type, gameId, playerId } = first.wantsSummaries ? ({} as StreamFilter) : first.filter;
    const isNarrowed = (type ?? gameId ?? playerId) !== undefined;
    const end = isNarrowed ? this.position : Math.min(this.position, after + EVENTS_A_PAGE);
    const events = await this.find({ after, upTo: end, type, gameId, playerId });
    const page = await this.pageOf(after, events[EVENTS_A_PAGE - 1]?.position ?? end, events);
    if (!isNarrowed) this.summaries.note(events);
    const served = isNarrowed ? [] : [...this.behind].filter((place) => place !== first);
    if (this.behind.delete(first)) served.push(first);
    for (const place of served) this.send(place, page);
    if (this.behind.size > 0) this.catchingUp.ask();
    this.summarising.ask();
  }

  /** To all at one moment, so that the equal reads which it sets off are worked out once. */
  private summarise(): void {
    const chunks = new Map<number, Buffer>();
    for (const place of this.places) {
      const { wantsSummaries, admitted, after, summarisedUpTo, outlet } = place;
      const isDue = wantsSummaries && admitted && after === this.position && summarisedUpTo < after;
      if (!isDue || !outlet.hasRoom) continue;
      const chunk = chunks.get(summarisedUpTo) ?? this.summaries.chunkFor(summarisedUpTo, this.head);
      chunks.set(summarisedUpTo, chunk);
      place.summarisedUpTo = after;
      outlet.write(chunk);
    }
  }

  private find(search: Omit<EventSearch, 'limit'>): Promise<LedgerEvent[]> {
    return findEvents(this.services.sql, this.league, { ...search, limit: EVENTS_A_PAGE });
  }

  private async pageOf(after: number, upTo: number, events: LedgerEvent[]): Promise<StreamPage> {
    const { sql, seats } = this.services;
    const { leagueId } = this.league;
    const wantsWords = [...this.places].some(({ wordsFor }) => wordsFor);
    const glossary = wantsWords ? await Glossary.of(sql, leagueId, events) : undefined;
    return new StreamPage(after, upTo, events, await seats.seatsIn(leagueId, events), glossary);
  }
}
