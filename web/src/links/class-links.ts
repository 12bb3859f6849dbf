import { everyItem, type LeagueClient, type Me, type Progress } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { issueLink } from './sign-in-links.js';

/** Leaves two of a browser's six connections to the stream and the page. */
const AT_A_TIME = 4;

interface BatchOptions {
  onlyUnlinked: boolean;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Makes a link for each player. Those made before a failure or a stop are kept. */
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
  let done = 0;

  async function work(): Promise<void> {
    for (const { id, name } of queue) {
      if (options.signal.aborted) return;
      await issueLink(api, me, name, { role: 'player', playerId: id });
      options.onProgress({ done: ++done, total: players.length });
    }
  }

  const outcomes = await Promise.allSettled(Array.from({ length: AT_A_TIME }, work));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return done;
}
