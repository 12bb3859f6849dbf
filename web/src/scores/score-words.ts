import type { Board } from '../../../src/client/index.js';

export type ScoreBoard = Board & Required<Pick<Board, 'order' | 'keep' | 'decimals' | 'show' | 'closed'>>;

export const ORDERS = { high: 'The highest first', low: 'The lowest first' };
export const KEEPS = { best: 'Their best run', latest: 'Their latest run', sum: 'The sum of their runs' };
export const PERIODS = {
  daily: { every: 'Every day', now: 'Today', previous: 'Yesterday' },
  weekly: { every: 'Every week', now: 'This week', previous: 'Last week' },
  monthly: { every: 'Every month', now: 'This month', previous: 'Last month' },
};

/** Such as "This week" or "2027-W01". A board with no periods has none. */
export function periodName({ period: length }: ScoreBoard, period?: string): string | undefined {
  if (!length) return undefined;
  return period === 'previous' ? PERIODS[length].previous : (period ?? PERIODS[length].now);
}
