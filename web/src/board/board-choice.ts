import {
  type BoardQuery,
  isRefusal,
  type Leaderboard,
  type LeagueClient,
  type Player,
  type ScoredPlayer,
} from '../../../src/client/index.js';
import { POINTS_BOARD, winRate } from '../../../src/domain/players/standing.js';
import { measureOf } from '../../../src/formats/score-sheet.js';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { serviceNowMs } from '../data/service.js';
import type { ScoreBoard } from '../scores/score-words.js';
import { atText } from './at-words.js';

/** Which board is shown, as it stands in the address. */
export interface BoardChoice {
  /** A kind of game, for its ratings, or the label of a score board. */
  kind?: string;
  /** Only for a score board. */
  scores?: ScoreBoard;
  period?: string;
  group?: string;
  /** Ranks by gain. */
  from?: string;
  /** What its figure is called. */
  measure: string;
  params: Params;
}

/** Every board is drawn alike, so each row's `points` is the figure that it is ranked by. */
export type BoardRow = Player | (ScoredPlayer & { points: number });
export type ShownBoard = Leaderboard<BoardRow> & { isBeforeGains?: boolean };

/** What says in an address which board is meant, and when. A player's page keeps it, to lead back there. */
export function boardIn({ board, group, from, period, at }: Params): Params {
  return { board, group, from, period, at };
}

export function useHomeBoard(): string {
  const { league, scoreBoards, scoresOnly } = useLeague();
  return scoresOnly && league.homeBoard === POINTS_BOARD
    ? (scoreBoards[0]?.board ?? POINTS_BOARD)
    : league.homeBoard;
}

export function useBoardChoice({ board, group, from, period: asked }: Params): BoardChoice {
  const { scoreBoards } = useLeague();
  const homeBoard = useHomeBoard();
  const chosen = board ?? (from ? POINTS_BOARD : homeBoard);
  const kind = chosen === POINTS_BOARD ? undefined : chosen;
  const scores = scoreBoards.find((each) => each.board === kind);
  const period = scores?.period ? asked : undefined;
  return {
    kind,
    scores,
    period,
    group,
    from,
    measure: scores ? measureOf(scores) : kind ? 'Rating' : from ? 'Gain' : 'Points',
    params: { board, group, from, period },
  };
}

/** Before the gains begin to count, nobody has any. */
async function readGains(api: LeagueClient, query: BoardQuery & { from: string }): Promise<ShownBoard> {
  try {
    const board = await api.leaderboard(query);
    return { ...board, items: board.items.map((row) => ({ ...row, points: row.gain ?? 0 })) };
  } catch (error) {
    const from = String(query.at ?? query.from);
    if (
      from === query.from ||
      !isRefusal(error, 'invalid-request') ||
      !error.errors.some((each) => 'field' in each && each.field === 'from')
    )
      throw error;
    return { ...(await readGains(api, { ...query, from })), isBeforeGains: true };
  }
}

export async function readBoard(
  api: LeagueClient,
  { kind, scores, period, group, from }: BoardChoice,
  query: BoardQuery,
): Promise<ShownBoard> {
  if (scores) {
    const board = await api.scores.board(scores.board, { ...query, group, period });
    return { ...board, items: board.items.map((row) => ({ ...row, points: row.value })) };
  }
  if (kind === undefined)
    return from ? readGains(api, { ...query, group, from }) : api.leaderboard({ ...query, group });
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

/** How much of a bar a figure fills, where the leader's fills all of it. */
export function shareOf(points: number, leader: number, scores?: ScoreBoard): number {
  if (leader <= 0 || points <= 0) return 0;
  return scores?.order === 'low' ? leader / points : points / leader;
}

/** The date of last Sunday in a zone. A board from the end of that day is this week's. */
export function lastSunday(timeZone: string, nowMs: number): string {
  const today = new Date(new Intl.DateTimeFormat('sv', { timeZone }).format(nowMs));
  today.setUTCDate(today.getUTCDate() - (today.getUTCDay() || 7));
  return today.toISOString().slice(0, 10);
}

export function gainsTitle(from: string, timeZone: string): string {
  return from === lastSunday(timeZone, serviceNowMs()) ? 'This week' : `Gains after ${atText(from)}`;
}
