import { type Static, Type } from '@sinclair/typebox';
import { exactly, flag, hex32, instant, matching, oneOf, uuid, whole } from '../fields.js';
import { LIMITS, SLUG_PATTERN } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { LeagueState } from '../state.js';
import { type Period, PERIOD_KINDS } from './periods.js';

export const ORDERS = ['high', 'low'] as const;
export const KEEPS = ['best', 'latest', 'sum'] as const;
export const SHOWS = ['number', 'time'] as const;

export const boardLabel = matching(SLUG_PATTERN);
/** A value times 10^decimals, so that sums are exact. A subscore has no decimals. */
export const units = whole(-LIMITS.scoreUnits, LIMITS.scoreUnits);

export const BOARD_TERMS = exactly({
  board: boardLabel,
  title: Type.Optional(Type.String({ minLength: 1, maxLength: 2 * LIMITS.nameCharacters })),
  order: oneOf(ORDERS),
  keep: oneOf(KEEPS),
  period: Type.Optional(oneOf(PERIOD_KINDS)),
  decimals: whole(0, LIMITS.scoreDecimals),
  show: oneOf(SHOWS),
  min: Type.Optional(units),
  max: Type.Optional(units),
  closed: flag,
});
export type BoardTerms = Static<typeof BOARD_TERMS>;

export interface ScoreBoard extends BoardTerms {
  /** The period that has had a score, and has not ended. */
  open?: Period;
  /** The label of the last period that ended. */
  ended?: string;
}

export const FIGURE = exactly({
  value: units,
  subscore: units,
  count: whole(1),
  /** The position at which the player came to this value and subscore. */
  reached: whole(1),
  /** The last three are of the run that counts. */
  scoreId: uuid,
  at: instant,
  metadataDigest: Type.Optional(hex32),
});

/** What a player's runs come to on one board, in one period. */
export type Figure = Static<typeof FIGURE>;

export interface Entry {
  board: string;
  /** `ALL_TIME` on a board that has no periods. */
  period: string;
  playerId: string;
  order: BoardTerms['order'];
  /** There is none once all its runs have been voided. */
  figure?: Figure;
}

declare module '../state.js' {
  interface Records {
    scoreBoards: ScoreBoard;
    entries: Entry;
  }

  interface League {
    /** How many it has. */
    scoreBoards?: number;
    /** From an instant to the number of boards whose open period ends then. */
    periodEnds?: Record<string, number>;
  }
}

export const ALL_TIME = '';

export function entryId(board: string, period: string | undefined, playerId: string): string {
  return `${playerId} ${board} ${period ?? ALL_TIME}`;
}

export function scoreBoardNotFound(label: string): Refusal {
  return new Refusal(
    'board-not-found',
    `There is no score board ${label}. Check the label, or create it first.`,
  );
}

export function scoreBoardOf(state: LeagueState, label: string): ScoreBoard {
  const board = state.scoreBoards.get(label);
  if (!board) throw scoreBoardNotFound(label);
  return board;
}
