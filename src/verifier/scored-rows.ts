import type { BoardRow } from '../domain/players/standing.js';
import { rankFigures } from '../domain/scores/figures.js';
import { ALL_TIME, type BoardTerms, type Entry, type ScoreBoard } from '../domain/scores/records.js';
import { THE_LEAGUE } from '../domain/state.js';
import type { TrackedState } from '../domain/tracked-state.js';
import { chosenPeriod } from '../formats/period-choice.js';
import { scoreSheet } from '../formats/score-sheet.js';
import type { Sheet } from '../formats/sheet.js';

/** One score board, at one point of a replay. It may not have been made yet. */
export interface ScoredMoment extends Pick<ScoreBoard, 'open' | 'ended'> {
  atMs: number;
  zone: string;
  entries: Entry[];
}

export function scoredMoment(state: TrackedState, board: string, atMs: number): ScoredMoment {
  const { open, ended } = state.scoreBoards.get(board) ?? {};
  const entries = [...state.entries.records.values()].flatMap((entry) =>
    entry?.board === board ? entry : [],
  );
  return { open, ended, atMs, zone: state.league.get(THE_LEAGUE)?.timeZone ?? 'UTC', entries };
}

/** `points` is the points board of that moment, which says who is shown and under what name. */
export function scoredSheet(
  points: { league: string; position: number; rows: readonly BoardRow[] },
  terms: BoardTerms,
  { open, ended, atMs, zone, entries }: ScoredMoment,
  wanted?: string,
): Sheet {
  const period = chosenPeriod({ ...terms, open, ended }, wanted, zone, atMs);
  const players = new Map(points.rows.map((row) => [row.id, row]));
  const rows = entries.flatMap((entry) => {
    const player = players.get(entry.playerId);
    return player && entry.figure && entry.period === (period ?? ALL_TIME)
      ? { ...player, ...entry.figure }
      : [];
  });
  return scoreSheet({ ...points, period }, terms, rankFigures(terms.order, rows));
}
