import type { Leaderboard, Page, Player } from '../../../src/client/index.js';
import { tidyName } from '../../../src/rules/names.js';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfType, type Read, useRead } from '../data/use-read.js';

interface Board {
  /** The leaders, who stay on the podium whichever page is shown. */
  top: Leaderboard;
  page: Page<Player>;
  /** Changes when the page holds another part of the board, rather than the same part later. */
  view: string;
}

export const movesBoard = eventsOfType(
  'PlayerAdded',
  'PlayerImported',
  'PlayerRenamed',
  'PlayerRemoved',
  'PlayerErased',
  'GamePlayed',
  'GameVoided',
  'PointsChanged',
);

const PAGE_ROWS = 25;

export function useBoard({ at, cursor, around, q = '' }: Params): Read<Board> {
  const { api } = useLeague();
  const search = tidyName(q);
  return useRead(
    'board',
    async () => {
      const isTop = !search && !cursor && !around;
      const [top, page] = await Promise.all([
        api.leaderboard({ at, limit: isTop ? PAGE_ROWS : 3 }),
        isTop
          ? undefined
          : search
            ? api.players({ search, cursor, limit: PAGE_ROWS })
            : api.leaderboard({ at, cursor, around, limit: PAGE_ROWS }),
      ]);
      return { top, page: page ?? top, view: JSON.stringify([search, cursor, around]) };
    },
    [at, cursor, around, search],
    at === undefined ? movesBoard : undefined,
  );
}
