import type { BoardQuery, Leaderboard, LeagueClient, Player } from '../../../src/client/index.js';
import { POINTS_BOARD, winRate } from '../../../src/rules/standing.js';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';

/** Which board is shown, as it stands in the address. */
export interface BoardChoice {
  /** A kind of game, for its ratings. */
  kind?: string;
  group?: string;
  /** Ranks by gain. */
  from?: string;
  /** What its figure is called. */
  measure: 'Points' | 'Rating' | 'Gain';
  params: Params;
}

export function useBoardChoice({ board, group, from }: Params): BoardChoice {
  const { homeBoard } = useLeague().league;
  const chosen = board ?? (from ? POINTS_BOARD : homeBoard);
  const kind = chosen === POINTS_BOARD ? undefined : chosen;
  return {
    kind,
    group,
    from,
    measure: kind ? 'Rating' : from ? 'Gain' : 'Points',
    params: { board, group, from },
  };
}

/** Every board is drawn alike, so each row's `points` is the figure that it is ranked by. */
export async function readBoard(
  api: LeagueClient,
  { kind, group, from }: BoardChoice,
  query: BoardQuery,
): Promise<Leaderboard> {
  if (kind === undefined) {
    const board = await api.leaderboard({ ...query, group, from });
    return from ? { ...board, items: board.items.map((row) => ({ ...row, points: row.gain ?? 0 })) } : board;
  }
  const board = await api.ratingBoard(kind, { ...query, group });
  return {
    ...board,
    items: board.items.map((row): Player => ({
      ...row,
      points: row.rating,
      winRate: winRate(row),
      summary: '',
    })),
  };
}

/** The date of last Sunday in a zone. A board from the end of that day is this week's. */
export function lastSunday(timeZone: string, nowMs: number): string {
  const today = new Date(new Intl.DateTimeFormat('sv', { timeZone }).format(nowMs));
  today.setUTCDate(today.getUTCDate() - (today.getUTCDay() || 7));
  return today.toISOString().slice(0, 10);
}
