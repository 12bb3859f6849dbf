import { gameIdOf, playerIdsOf } from '../../../domain/events.js';
import type { EventType, LedgerEvent } from '../../../domain/rulebook.js';
import type { Reader } from '../../auth/index.js';
import type { Glossary } from '../glossary.js';

/** An event must pass all that are given. */
export interface StreamFilter {
  type?: EventType;
  gameId?: string;
  playerId?: string;
  involving?: string;
  /** Players and games, of which one must be named by the event or have a seat in its game. */
  about?: readonly string[];
}

/** From a game's id to its players'. */
export type Seats = ReadonlyMap<string, readonly string[]>;

interface Entry {
  event: LedgerEvent;
  gameId?: string;
  named: readonly string[];
  seated: readonly string[];
  message?: string;
}

function passes({ event, gameId, named, seated }: Entry, filter: StreamFilter): boolean {
  const { type = event.type, playerId, involving } = filter;
  const isUndoing = event.type === 'GameVoided' || event.type === 'GameCancelled';
  return (
    type === event.type &&
    (filter.gameId === undefined || filter.gameId === gameId) &&
    (playerId === undefined || named.includes(playerId)) &&
    (involving === undefined || (isUndoing ? seated : named).includes(involving))
  );
}

function messageOf(entry: Entry): string {
  return (entry.message ??= `id: ${entry.event.position}\ndata: ${JSON.stringify(entry.event)}\n\n`);
}

/** A stretch of the log, read once and indexed, so that a listener whom it does not concern costs a look-up. */
export class StreamPage {
  private readonly entries: Entry[];
  private readonly byId = new Map<string, Entry[]>();
  private readonly chunks = new Map<string, Buffer>();

  constructor(
    readonly after: number,
    readonly upTo: number,
    events: readonly LedgerEvent[],
    seats: Seats,
    /** Only if a listener wanted names when the page was read. */
    readonly glossary?: Glossary,
  ) {
    this.entries = events.map((event) => {
      const gameId = gameIdOf(event);
      return { event, gameId, named: playerIdsOf(event), seated: seats.get(gameId ?? '') ?? [] };
    });
    for (const entry of this.entries) {
      for (const id of new Set([...entry.named, ...entry.seated, ...(entry.gameId ? [entry.gameId] : [])])) {
        const entries = this.byId.get(id);
        if (entries) entries.push(entry);
        else this.byId.set(id, [entry]);
      }
    }
  }

  /** The messages after a position that pass a filter, if any do. Listeners who ask for all of a type share them. */
  chunkFor(filter: StreamFilter, after: number, wordsFor?: { reader: Reader }): Buffer | undefined {
    const id = filter.gameId ?? filter.playerId ?? filter.involving;
    const ids = filter.about ?? (id === undefined ? undefined : [id]);
    const key = (ids ?? wordsFor) ? undefined : `${after} ${filter.type ?? ''}`;
    const shared = key === undefined ? undefined : this.chunks.get(key);
    if (shared) return shared;
    const entries = (ids ? this.entriesAbout(ids) : this.entries).filter(
      (entry) => entry.event.position > after && passes(entry, filter),
    );
    if (entries.length === 0) return undefined;
    const chunk = Buffer.from(
      entries.map((entry) => (wordsFor ? this.worded(entry, wordsFor.reader) : messageOf(entry))).join(''),
    );
    if (key !== undefined && after === this.after) this.chunks.set(key, chunk);
    return chunk;
  }

  private worded({ event }: Entry, reader: Reader): string {
    return `id: ${event.position}\ndata: ${JSON.stringify({ event, ...this.glossary?.wordsFor(reader, [event]) })}\n\n`;
  }

  private entriesAbout(ids: readonly string[]): Entry[] {
    const entries = ids.flatMap((id) => this.byId.get(id) ?? []);
    return ids.length > 1
      ? [...new Set(entries)].sort((a, b) => a.event.position - b.event.position)
      : entries;
  }
}
