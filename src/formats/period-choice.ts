import { invalidField, type Refusal } from '../domain/refusal.js';
import { labelAt, spanOf } from '../domain/scores/periods.js';
import type { ScoreBoard } from '../domain/scores/records.js';
import { currentPeriod, previousPeriod } from './score-periods.js';

export const PREVIOUS = 'previous';

export function hasNoPeriods(board: string): Refusal {
  return invalidField('period', `The board ${board} has no periods. Leave period out, or use at.`);
}

/** The period that a reader means at that time: the one that they name, or else the current one. */
export function chosenPeriod(
  { board, period: kind, open, ended }: ScoreBoard,
  wanted: string | undefined,
  zone: string,
  atMs: number,
): string | undefined {
  if (kind === undefined) {
    if (wanted !== undefined) throw hasNoPeriods(board);
    return undefined;
  }
  if (wanted === undefined || wanted === PREVIOUS) {
    const { period } = currentPeriod({ period: kind, open, ended }, zone, atMs);
    return wanted === PREVIOUS ? previousPeriod(kind, period) : period;
  }
  if (spanOf(kind, wanted)) return wanted;
  throw invalidField(
    'period',
    `${board} is ${kind}, and has no period ${wanted}. Give one like ${labelAt(kind, atMs)}, or ${PREVIOUS}.`,
  );
}
