import { type Query, QueryCache, QueryClient } from '@tanstack/preact-query';
import type { LedgerEvent } from '../../../src/client/index.js';
import { isTransient } from '../../../src/client/transport.js';
import { session, signOutIfRevoked } from './session.js';
import { Store } from './store.js';

export type EventTest = (event: LedgerEvent) => boolean;

declare module '@tanstack/preact-query' {
  interface Register {
    queryMeta: { refreshOn?: EventTest };
  }
}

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

const outdated = new Set<Query>();
let resting: ReturnType<typeof setTimeout> | undefined;

/** A read that is under way may have begun before the change, so it stays outdated until it has ended. */
function readOutdated(): void {
  resting = outdated.size > 0 ? setTimeout(readOutdated, REST_MS) : undefined;
  for (const query of outdated) {
    if (query.isActive() && query.state.fetchStatus !== 'idle') continue;
    outdated.delete(query);
    void reads.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }
}

/** Reads these again soon. However busy the league, each has one request in flight at most, and rests between. */
export function readAgain(queries: Query[]): void {
  for (const query of queries) outdated.add(query);
  resting ??= setTimeout(readOutdated);
}

/** With no event, anything may have changed. A name is on every kind of screen, past boards too. */
export function readAgainAfter(event?: LedgerEvent): void {
  const changesAll = !event || event.type === 'PlayerErased' || event.type === 'PlayerRenamed';
  readAgain(cache.findAll({ predicate: ({ meta }) => changesAll || meta?.refreshOn?.(event) === true }));
}
