import { isRefusal, type LeagueClient, type Page } from '../../../src/client/index.js';
import { tidyName } from '../../../src/domain/players/names.js';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfType, type Trigger } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';
import { type BoardChoice, type BoardRow, readBoard, type ShownBoard } from './board-choice.js';

interface Board {
  /** The leaders, who stay on the podium whichever page is shown. */
  top: ShownBoard;
  /** What these rows answer. They stay on show while another board is read. */
  choice: BoardChoice;
  /** A search of today's players has no `previous`. */
  page: Page<BoardRow> & { previous?: string | null };
  /** The player who was looked for is not on this board, so the page is its top. */
  lacksPlayer: boolean;
  /** Changes when the page holds another part of the board, rather than the same part later. */
  view: string;
}

const OF_ANY_ROW = [
  'PlayerRenamed',
  'PlayerGrouped',
  'ExternalIdChanged',
  'PlayerRemoved',
  'PlayerErased',
  'PlayerBanned',
  'BanLifted',
] as const;

/** Of one score board, or of any. */
export function movesScores(board?: string): Trigger {
  const { summary: movesAnyRow } = eventsOfType(...OF_ANY_ROW);
  return {
    summary: (summary) =>
      Boolean(movesAnyRow?.(summary)) || (summary.boards ?? []).some((named) => named === (board ?? named)),
  };
}

export const movesBoard = eventsOfType(
  ...OF_ANY_ROW,
  'PlayerAdded',
  'PlayerImported',
  'GamePlayed',
  'GameVoided',
  'PointsChanged',
  'SeasonEnded',
);

export const triggerOf = ({ scores }: BoardChoice): Trigger =>
  scores ? movesScores(scores.board) : movesBoard;

const PAGE_ROWS = 25;
const PODIUM_ROWS = 3;

/** Nothing, if the board does not have the player whom the page was to be around. */
async function readPage(
  api: LeagueClient,
  choice: BoardChoice,
  { at, cursor, around, search }: Params,
): Promise<Board['page'] | undefined> {
  if (search && (at ?? choice.kind ?? choice.group ?? choice.from) === undefined) {
    const found = await api.players({ q: search, cursor, limit: PAGE_ROWS });
    return { ...found, items: found.items.filter(({ banned }) => !banned) };
  }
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
      return { top, choice, page: page ?? top, view, lacksPlayer: !isTop && !page };
    },
    [at, cursor, around, search, JSON.stringify(choice)],
    at === undefined ? triggerOf(choice) : undefined,
  );
}
