import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';

const ARRIVALS = ['PlayerAdded', 'PlayerImported'] as const;

/**
 * The position of the first board that has a player on it. An import shows only once it is whole, so a slider that
 * began at the league's first event could be empty for nearly all its length.
 */
export function useFirstBoard(): number {
  const { api } = useLeague();
  const first = useRead(
    'first board',
    async () => {
      const pages = await Promise.all(ARRIVALS.map((type) => api.events({ type, limit: 1 })));
      const ends = pages.flatMap(({ items }) => items.map(({ commandEnd }) => commandEnd));
      return ends.length > 0 ? Math.min(...ends) : undefined;
    },
    [],
  );
  return first.data ?? 1;
}
