import type { LeagueClient } from '../../../src/client/index.js';
import { backOff, isTransient } from '../../../src/client/transport.js';
import { readAgainAfter, readsAreFailing } from './reads.js';
import { signOutIfRevoked } from './session.js';
import { Store, useStore } from './store.js';

const connection = new Store<'connecting' | 'live' | 'reconnecting'>('connecting');

/** Live only while events arrive and every read that they set off is answered. */
export function useLiveness(): typeof connection.value {
  const [state, failing] = [useStore(connection), useStore(readsAreFailing)];
  return failing ? 'reconnecting' : state;
}

/** The screens show the present, so each connection starts at the head and none works through a backlog. */
async function followFromHead(league: LeagueClient, stop: AbortSignal): Promise<void> {
  const lost = new AbortController();
  const { head } = await league.get();
  const onConnection = (connected: boolean): void => {
    if (!connected) return lost.abort();
    connection.set('live');
    readAgainAfter();
  };
  const signal = AbortSignal.any([stop, lost.signal]);
  for await (const event of league.follow({ after: head.position, signal, onConnection }))
    readAgainAfter(event);
}

async function follow(league: LeagueClient, stop: AbortSignal): Promise<void> {
  for (let failures = 0; ; failures++) {
    const refusal = await followFromHead(league, stop).catch((error: unknown) => error);
    if (stop.aborted) return;
    if (refusal !== undefined && !isTransient(refusal)) {
      signOutIfRevoked(refusal);
      readAgainAfter();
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
