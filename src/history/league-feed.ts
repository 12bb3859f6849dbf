import type { ServerResponse } from 'node:http';
import { LRUCache } from 'lru-cache';
import { inUse } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import { readLeague } from '../leagues/leagues.js';
import { RetiredLeague } from '../ledger/heads.js';
import { findEvents, type LeagueRef } from '../ledger/log.js';

/** Other instances' writes show this soon. NOTIFY would be quicker, but slows every commit on the server. */
const POLL_MS = 250;
const SHORTEST_PAUSE_MS = 20;
const HEARTBEAT_MS = 15_000;
const STALLED_LISTENER_MS = 10_000;
const EVENTS_A_WRITE = 500;

export interface Listener {
  response: ServerResponse;
  /** The last position that it has been sent. */
  after: number;
  /** Its key's id; `admin`; or nothing, if it reads a public league. */
  access?: string;
}

interface Place extends Listener {
  /** The head at which its access was last checked. It is sent nothing beyond. */
  upTo: number;
  sending: boolean;
}

function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const stalled = setTimeout(() => response.destroy(), STALLED_LISTENER_MS);
    const done = (): void => {
      clearTimeout(stalled);
      response.off('drain', done).off('close', done);
      resolve();
    };
    response.on('drain', done).on('close', done);
  });
}

/** One league's listeners. They share one poll of the head, and those at the same position share their reads. */
export class LeagueFeed {
  private readonly places = new Set<Place>();
  private readonly pages = new LRUCache<string, Promise<string>>({ max: 4 });
  private readonly poller = setInterval(() => this.wake(), POLL_MS);
  private readonly heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
  private polling = false;
  private wokenMeanwhile = false;

  constructor(
    private readonly sql: Sql,
    private readonly league: LeagueRef,
    private readonly onEmpty: () => void,
  ) {}

  add(listener: Listener): void {
    const place = { ...listener, upTo: -1, sending: false };
    this.places.add(place);
    listener.response.once('close', () => this.remove(place));
    if (listener.response.destroyed) this.remove(place);
    else this.wake();
  }

  wake(): void {
    this.wokenMeanwhile = this.polling;
    if (this.polling || this.places.size === 0) return;
    this.polling = true;
    void this.poll()
      .catch((error: unknown) => {
        // Through any other failure the listeners wait, and then go on where they were.
        if (error instanceof RetiredLeague) this.endAll();
      })
      .finally(() =>
        setTimeout(() => {
          this.polling = false;
          if (this.wokenMeanwhile) this.wake();
        }, SHORTEST_PAUSE_MS),
      );
  }

  endAll(): void {
    for (const place of this.places) this.end(place);
  }

  private end(place: Place): void {
    this.remove(place);
    if (place.response.writableNeedDrain) place.response.destroy();
    else place.response.end();
  }

  private remove(place: Place): void {
    if (!this.places.delete(place) || this.places.size > 0) return;
    clearInterval(this.poller);
    clearInterval(this.heartbeat);
    this.onEmpty();
  }

  private beat(): void {
    for (const { response, sending } of this.places) if (!sending) response.write(': still here\n\n');
  }

  private async poll(): Promise<void> {
    const places = [...this.places];
    const { position, settings } = await readLeague(this.sql, this.league.leagueId);
    // Access is read after the head, so that nothing past a revocation is ever sent.
    const unchecked = places.filter(({ upTo }) => upTo < position);
    const revoked = await this.revokedAmong(unchecked);
    for (const place of unchecked) {
      if (place.access === undefined ? settings.public : !revoked.has(place.access)) place.upTo = position;
      else this.end(place);
    }
    for (const place of places) if (!place.sending) void this.send(place);
  }

  private async revokedAmong(places: Place[]): Promise<Set<string>> {
    const keyIds = places.flatMap(({ access }) => (access === undefined || access === 'admin' ? [] : access));
    if (keyIds.length === 0) return new Set();
    const rows = await this.sql.query<{ id: string }>(
      `SELECT id FROM keys WHERE ${inUse('keys')} AND id = ANY ($2::uuid[]) AND revoked`,
      [this.league.leagueId, [...new Set(keyIds)]],
    );
    return new Set(rows.map(({ id }) => id));
  }

  /** Reads only as fast as the listener does, so a slow one costs one page of memory at most. */
  private async send(place: Place): Promise<void> {
    place.sending = true;
    try {
      while (this.places.has(place) && place.after < place.upTo) {
        const upTo = Math.min(place.upTo, place.after + EVENTS_A_WRITE);
        const text = await this.page(place.after, upTo);
        if (!this.places.has(place)) return;
        place.after = upTo;
        if (!place.response.write(text)) await drained(place.response);
      }
    } catch {
      this.pages.clear(); // The next poll tries again from the same position.
    } finally {
      place.sending = false;
    }
  }

  private page(after: number, upTo: number): Promise<string> {
    const key = `${after}-${upTo}`;
    let page = this.pages.get(key);
    if (!page) {
      page = findEvents(this.sql, this.league, { after, upTo, limit: EVENTS_A_WRITE }).then((events) =>
        events.map((event) => `id: ${event.position}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
      );
      this.pages.set(key, page);
    }
    return page;
  }
}
