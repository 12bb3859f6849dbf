import { type Query, QueryCache, QueryClient } from '@tanstack/preact-query';
import type { LedgerEvent, Summary } from '../../../src/client/index.js';
import { isTransient } from '../../../src/client/transport.js';
import { session, signOutIfRevoked } from './session.js';
import { Store } from './store.js';
import type { Trigger } from './triggers.js';

declare module '@tanstack/preact-query' {
  interface Register {
    queryMeta: { refreshOn?: Trigger };
  }
}

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const REST_MS = 400;
const LONGEST_RETRY_MS = 5_000;

/** Nothing is kept once no screen shows it, so a screen never opens on an old answer. */
export const reads = new QueryClient({
  queryCache: new QueryCache({ onError: signOutIfRevoked }),
  defaultOptions: {
    queries: {
      gcTime: 0,
      // A classroom's network may have no way out, and the browser then calls itself offline.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      retry: (_failures, error) => isTransient(error),
      retryDelay: (failures) => Math.min(250 * 2 ** failures, LONGEST_RETRY_MS),
    },
  },
});

const cache = reads.getQueryCache();
session.watch(() => reads.clear());

/** Whether anything on the screen could not be read again, and so may be out of date. */
export const readsAreFailing = new Store(false);
cache.subscribe(() => {
  const failing = cache
    .findAll({ type: 'active' })
    .some(({ state }) => isTransient(state.fetchFailureReason));
  if (failing !== readsAreFailing.value) readsAreFailing.set(failing);
});

/** The players and games that the screen's reads are about. */
export const subjects = new Store<string[]>([]);
let surveying: ReturnType<typeof setTimeout> | undefined;

function surveySubjects(): void {
  surveying = undefined;
  const ids = cache.findAll({ type: 'active' }).flatMap(({ meta }) => meta?.refreshOn?.about ?? []);
  // An address may hold anything, and one id that is none would have the whole stream refused.
  const sorted = [...new Set(ids)].filter((id) => UUID.test(id)).sort();
  if (sorted.join() !== subjects.value.join()) subjects.set(sorted);
}
// A moment later, when a new screen has taken the place of the old.
cache.subscribe(() => (surveying ??= setTimeout(surveySubjects)));

const outdated = new Set<Query>();
/** Each rests by itself, so that one's own game never holds a board back from the moment when all boards read. */
const resting = new Set<Query>();

/** A read that is under way may have begun before the change, so it stays outdated until it has ended. */
function readOutdated(): void {
  for (const query of outdated) {
    if (resting.has(query)) continue;
    resting.add(query);
    setTimeout(() => {
      resting.delete(query);
      readOutdated();
    }, REST_MS);
    if (query.isActive() && query.state.fetchStatus !== 'idle') continue;
    outdated.delete(query);
    void reads.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }
}

/** Reads these again soon. However busy the league, each has one request in flight at most, and rests between. */
function readAgain(queries: Query[]): void {
  for (const query of queries) outdated.add(query);
  if (outdated.size > 0) setTimeout(readOutdated);
}

/** For each read, the position of the last change that was heard of, and of the last write that it shows. */
const changedAt = new WeakMap<Query, number>();
const shownAt = new WeakMap<Query, number>();
let lastHeard = 0;

function noteChange(position: number, concerns: (trigger: Trigger) => boolean | undefined): void {
  lastHeard = position;
  const queries = cache.findAll({ predicate: ({ meta }) => concerns(meta?.refreshOn ?? {}) === true });
  for (const query of queries) changedAt.set(query, Math.max(position, changedAt.get(query) ?? 0));
  readAgain(queries.filter((query) => position > (shownAt.get(query) ?? -1)));
}

/** Anything may have changed, up to this position. */
export function readAllAgain(position: number): void {
  for (const query of cache.getAll()) shownAt.delete(query);
  noteChange(position, () => true);
}

/** The stream has only heard of these players and games since this position. */
export function readAgainAbout(ids: string[], position: number): void {
  noteChange(position, ({ about }) => about !== undefined && ids.includes(about));
}

export function readAgainAfterEvent(heard: LedgerEvent, previous?: LedgerEvent): void {
  noteChange(heard.position, ({ event }) => event?.(heard, previous));
}

/** A name is on every kind of screen, past boards too. */
export function readAgainAfterSummary(heard: Summary): void {
  const changesAll = heard.types.includes('PlayerErased') || heard.types.includes('PlayerRenamed');
  noteChange(heard.head.position, ({ summary }) => changesAll || summary?.(heard));
}

/** A read now shows what a write answered. That may have been slow to come, and be older than what it replaces. */
export function noteWrite(query: Query, position = -1): void {
  shownAt.set(query, position);
  if ((changedAt.get(query) ?? lastHeard) > position) readAgain([query]);
  else outdated.delete(query);
}
