import type { LeagueClient, LedgerEvent } from '../../../src/client/index.js';
import { backOff, isTransient } from '../../../src/client/transport.js';
import { signOutIfRevoked } from './session.js';
import { Store } from './store.js';

/** With no event, anything may have changed. */
type Listener = (event?: LedgerEvent) => void;

export const connection = new Store<'connecting' | 'live' | 'reconnecting'>('connecting');
const listeners = new Set<Listener>();

export function onChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function tell(event?: LedgerEvent): void {
  for (const listener of listeners) listener(event);
}

/** The screens show the present, so each connection starts at the head and none works through a backlog. */
async function followFromHead(league: LeagueClient, stop: AbortSignal): Promise<void> {
  const lost = new AbortController();
  const { head } = await league.get();
  const onConnection = (connected: boolean): void => {
    if (!connected) return lost.abort();
    connection.set('live');
    tell();
  };
  const signal = AbortSignal.any([stop, lost.signal]);
  for await (const event of league.follow({ after: head.position, signal, onConnection })) tell(event);
}

async function follow(league: LeagueClient, stop: AbortSignal): Promise<void> {
  for (let failures = 0; ; failures++) {
    const refusal = await followFromHead(league, stop).catch((error: unknown) => error);
    if (stop.aborted) return;
    if (refusal !== undefined && !isTransient(refusal)) {
      signOutIfRevoked(refusal);
      tell();
    }
    if (connection.value === 'live') failures = 0;
    connection.set('reconnecting');
    await backOff(failures, stop);
  }
}

/** A browser allows six connections to a host, so a tab holds one stream, and none while it is hidden. */
export function followWhileVisible(league: LeagueClient): () => void {
  let stream = new AbortController();
  const restart = (): void => {
    stream.abort();
    stream = new AbortController();
    connection.set('connecting');
    if (!document.hidden) void follow(league, stream.signal);
  };
  restart();
  document.addEventListener('visibilitychange', restart);
  return () => {
    document.removeEventListener('visibilitychange', restart);
    stream.abort();
  };
}
