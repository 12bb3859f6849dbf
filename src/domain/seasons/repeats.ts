import { DAY_MS } from '../limits.js';
import type { Repeat } from '../state.js';

const DAYS_OF = { daily: [1, 1], weekly: [7, 7], monthly: [28, 31] } as const;
const MOST_SHIFT_MS = 3 * 60 * 60 * 1000;

/** A replay may have other tables of time zones, so it holds the next time only to these bounds. */
export function isOneRepeatAfter(at: string, repeat: Repeat, nextAt: string): boolean {
  const [lengthMs, [least, most]] = [Date.parse(nextAt) - Date.parse(at), DAYS_OF[repeat]];
  // A month's end in one zone can fall on another day of the month in the next.
  const slackMs = MOST_SHIFT_MS + (repeat === 'monthly' ? 3 * DAY_MS : 0);
  return lengthMs >= least * DAY_MS - slackMs && lengthMs <= most * DAY_MS + slackMs;
}
