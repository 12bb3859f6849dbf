import { everyItem, type LeagueClient, type Me, type Progress } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { session } from '../data/session.js';
import { Store } from '../data/store.js';
import { issueLink, type SignInLink } from './sign-in-links.js';

/** Leaves two of a browser's six connections to the stream and the page. */
const AT_A_TIME = 4;

/** Links are shown once, so the last batch outlives its screen. It is never stored, and goes with the key. */
export const lastBatch = new Store<{ slug: string; links: SignInLink[] } | undefined>(undefined);
session.watch(() => lastBatch.set(undefined));

interface BatchOptions {
  onlyUnlinked: boolean;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Makes a link for each player. Those made before a failure or a stop are kept, in `lastBatch`. */
export async function issueClassLinks(
  api: LeagueClient,
  me: Me | undefined,
  options: BatchOptions,
): Promise<number> {
  const keys = options.onlyUnlinked ? await collect(everyItem((paging) => api.keys(paging))) : [];
  const linked = new Set(keys.map(({ playerId }) => playerId));
  const everyone = await collect(everyItem((paging) => api.players(paging)));
  const players = everyone.filter(({ id }) => !linked.has(id));
  const queue = players.values();
  const visit = session.value;
  const links: SignInLink[] = [];

  async function work(): Promise<void> {
    for (const { id, name } of queue) {
      if (options.signal.aborted) return;
      links.push(await issueLink(api, me, name, { role: 'player', playerId: id }));
      options.onProgress({ done: links.length, total: players.length });
    }
  }

  const outcomes = await Promise.allSettled(Array.from({ length: AT_A_TIME }, work));
  const byName = new Intl.Collator(undefined, { numeric: true });
  links.sort((a, b) => byName.compare(a.holder, b.holder));
  if (links.length > 0 && session.value === visit) lastBatch.set({ slug: api.slug, links });
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return links.length;
}
