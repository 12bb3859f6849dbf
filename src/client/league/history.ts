import { followEvents, type FollowOptions } from '../streams.js';
import type { Paging } from '../transport.js';
import type * as Api from '../types.js';
import { type LeagueCalls, type LongOptions, segment } from './calls.js';

/** After `from`, and up to `to`. */
export interface Between {
  from?: Api.At;
  to?: Api.At;
}

export interface EventFilter extends Paging, Between {
  after?: number;
  before?: number;
  /** The hash at `after`. If the log has another there, the answer is `history-changed`. */
  hash?: string;
  /** `admin`, `system` or `key:ID`. */
  actor?: string;
  playerId?: string;
  /** As `playerId`, with the voiding and cancelling of that player's games, which name nobody. */
  involving?: string;
  gameId?: string;
  type?: Api.EventType;
  /** `oldest` first by default. */
  order?: 'oldest' | 'newest';
}

/** The events of a league, their proofs and their audit. */
export class HistoryMethods {
  constructor(protected readonly calls: LeagueCalls) {}

  events(filter?: EventFilter): Promise<Api.EventPage> {
    return this.calls.read('/events', filter);
  }

  /** With `names`, each event comes with its texts, its players' names and its actor. */
  follow(options: FollowOptions & { names: true }): AsyncGenerator<Api.WordedEvent>;
  follow(options: FollowOptions): AsyncGenerator<Api.LedgerEvent>;
  follow(options: FollowOptions): AsyncGenerator<Api.LedgerEvent | Api.WordedEvent> {
    return followEvents(this.calls.transport, `${this.calls.root}/events/stream`, options);
  }

  /** Signed unless `signed` is `false`. Private notes are withheld unless an organiser or auditor asks for them. */
  archive(query?: { signed?: boolean; privateNotes?: boolean }): Promise<Response> {
    return this.calls.download('/archive', query);
  }

  checkpoint(): Promise<string> {
    return this.calls.text('/checkpoint');
  }

  consistency(from: number, to?: number): Promise<Api.Consistency> {
    return this.calls.read('/consistency', { from, to });
  }

  eventProof(position: number): Promise<string> {
    return this.calls.text(`/events/${position}/proof`);
  }

  gameProof(gameId: string): Promise<Api.GameProof> {
    return this.calls.read(`/games/${segment(gameId)}/proof`);
  }

  audit(receipts: Api.HeldReceipt[] = [], options?: LongOptions): Promise<Api.AuditReport> {
    return this.calls.longJob('/audits', { receipts }, options);
  }

  rebuild(options?: LongOptions): Promise<Api.RebuildReport> {
    return this.calls.longJob('/rebuilds', undefined, options);
  }
}
