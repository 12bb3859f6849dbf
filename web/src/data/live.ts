import type { LeagueClient, LedgerEvent, Receipt, Summary } from '../../../src/client/index.js';
import { backOff, isTransient } from '../../../src/client/transport.js';
import { useLeague } from './league.js';
import {
  readAgainAbout,
  readAgainAfterEvent,
  readAgainAfterSummary,
  readAllAgain,
  readsAreFailing,
  subjects,
} from './reads.js';
import { signOutIfRevoked } from './session.js';
import { Store, useStore } from './store.js';
import { checkStillHolds, witnessNow, witnessSoon } from './witnessing.js';

const connection = new Store<'connecting' | 'live' | 'reconnecting'>('connecting');
const heard = new Store<{ slug: string; head: Receipt } | undefined>(undefined);

/** Live only while events arrive and every read that they set off is answered. */
export function useLiveness(): typeof connection.value {
  const [state, failing] = [useStore(connection), useStore(readsAreFailing)];
  return failing ? 'reconnecting' : state;
}

/** The league's last event. The stream tells of it, so the league is not read again for that. */
export function useHead(): Receipt {
  const { slug, head } = useLeague().league;
  const latest = useStore(heard);
  return latest?.slug === slug && latest.head.position > head.position ? latest.head : head;
}

/** Hears of the present subjects, until `signal` is aborted or they change. Gives the position to go on from. */
async function followSubjects(
  league: LeagueClient,
  after: number,
  signal: AbortSignal,
  onConnection: (connected: boolean) => void,
): Promise<number> {
  const changed = new AbortController();
  const unwatch = subjects.watch(() => changed.abort());
  const onSummary = (summary: Summary): void => {
    after = summary.head.position;
    heard.set({ slug: league.slug, head: summary.head });
    readAgainAfterSummary(summary);
    witnessSoon(league);
  };
  const options = { after, about: subjects.value, onSummary, onConnection };
  let previous: LedgerEvent | undefined;
  try {
    for await (const event of league.follow({
      ...options,
      signal: AbortSignal.any([signal, changed.signal]),
    })) {
      readAgainAfterEvent(event, previous);
      previous = event;
    }
  } finally {
    unwatch();
  }
  return after;
}

/** The screens show the present, so after an outage it starts at the head, and works through no backlog. */
async function followFromHead(league: LeagueClient, stop: AbortSignal): Promise<void> {
  const lost = new AbortController();
  const signal = AbortSignal.any([stop, lost.signal]);
  const { head } = await league.get();
  const last = heard.value;
  if (last?.slug === league.slug && last.head.hash !== head.hash) await checkStillHolds(league, last.head);
  heard.set({ slug: league.slug, head });
  let after = head.position;
  /** The subjects of which nothing has been missed. */
  let known: string[] | undefined;
  while (!signal.aborted) {
    const about = subjects.value;
    const added = about.filter((id) => !known?.includes(id));
    after = await followSubjects(league, after, signal, (connected) => {
      if (!connected) return lost.abort();
      connection.set('live');
      if (known) readAgainAbout(added, after);
      else readAllAgain(after);
      if (!known) witnessNow(league);
      known = about;
    });
  }
}

async function follow(league: LeagueClient, stop: AbortSignal): Promise<void> {
  for (let failures = 0; ; failures++) {
    const refusal = await followFromHead(league, stop).catch((error: unknown) => error);
    if (stop.aborted) return;
    if (refusal !== undefined && !isTransient(refusal)) {
      signOutIfRevoked(refusal);
      readAllAgain(Infinity);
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
