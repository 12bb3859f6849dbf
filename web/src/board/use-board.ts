import {
  isRefusal,
  type Leaderboard,
  type LeagueClient,
  type Page,
  type Player,
} from '../../../src/client/index.js';
import { tidyName } from '../../../src/rules/names.js';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';
import { type BoardChoice, readBoard } from './board-choice.js';

interface Board {
  /** The leaders, who stay on the podium whichever page is shown. */
  top: Leaderboard;
  /** A search of today's players has no `previous`. */
  page: Page<Player> & { previous?: string | null };
  /** The player who was looked for is not on this board, so the page is its top. */
  lacksPlayer: boolean;
  /** Changes when the page holds another part of the board, rather than the same part later. */
  view: string;
}

export const movesBoard = eventsOfType(
  'PlayerAdded',
  'PlayerImported',
  'PlayerRenamed',
  'PlayerGrouped',
  'ExternalIdChanged',
  'PlayerRemoved',
  'PlayerErased',
  'GamePlayed',
  'GameVoided',
  'PointsChanged',
  'SeasonEnded',
);

const PAGE_ROWS = 25;
const PODIUM_ROWS = 3;

/** Nothing, if the board does not have the player whom the page was to be around. */
async function readPage(
  api: LeagueClient,
  choice: BoardChoice,
  { at, cursor, around, search }: Params,
): Promise<Board['page'] | undefined> {
  if (search && (at ?? choice.kind ?? choice.group ?? choice.from) === undefined)
    return api.players({ q: search, cursor, limit: PAGE_ROWS });
  try {
    return await readBoard(api, choice, {
      at,
      cursor,
      limit: PAGE_ROWS,
      ...(search ? { q: search } : { around }),
    });
  } catch (error) {
    if (isRefusal(error, 'player-not-found')) return undefined;
    throw error;
  }
}

export function useBoard({ at, cursor, around, q = '' }: Params, choice: BoardChoice): Read<Board> {
  const { api } = useLeague();
  const search = tidyName(q);
  return useRead(
    'board',
    async () => {
      const isTop = !search && !cursor && !around;
      const [top, page] = await Promise.all([
        readBoard(api, choice, { at, limit: isTop || around ? PAGE_ROWS : PODIUM_ROWS }),
        isTop ? undefined : readPage(api, choice, { at, cursor, around, search }),
      ]);
      const view = JSON.stringify([search, cursor, around, choice]);
      return { top, page: page ?? top, view, lacksPlayer: !isTop && !page };
    },
    [at, cursor, around, search, JSON.stringify(choice)],
    at === undefined ? movesBoard : undefined,
  );
}
