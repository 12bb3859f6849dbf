// A period's label names days of the calendar. When those begin and end is a matter of the league's zone, which
// the rules never look up: a run's event records the end, and a replay holds it to what any zone could give.
import { DAY_MS } from '../limits.js';

export const PERIOD_KINDS = ['daily', 'weekly', 'monthly'] as const;
export type PeriodKind = (typeof PERIOD_KINDS)[number];

export const PERIOD_PATTERN = /^\d{4}-(?:\d\d-\d\d|W\d\d|\d\d)$/;

/** The labels of one kind sort as their periods do. */
export interface Period {
  period: string;
  endsAt: string;
}

/** The period that a score would open now, on a board whose last one was `ended`. */
export type Calendar = (board: { period: PeriodKind; ended?: string }) => Period;

const WEEK_MS = 7 * DAY_MS;
/** No zone is further from UTC. */
const MOST_OFFSET_MS = 15 * 60 * 60 * 1000;

function mondayOf(ms: number): number {
  return Math.floor(ms / DAY_MS) * DAY_MS - ((new Date(ms).getUTCDay() + 6) % 7) * DAY_MS;
}

/** The period that holds this instant in UTC. A week belongs to the year of its Thursday, as in ISO 8601. */
export function labelAt(kind: PeriodKind, ms: number): string {
  if (kind !== 'weekly') return new Date(ms).toISOString().slice(0, kind === 'daily' ? 10 : 7);
  const thursday = new Date(mondayOf(ms) + 3 * DAY_MS);
  const year = thursday.getUTCFullYear();
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0)) / WEEK_MS) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

/** When a period begins and ends in UTC. Gives nothing if no period of that kind has the label. */
export function spanOf(kind: PeriodKind, label: string): { fromMs: number; untilMs: number } | undefined {
  if (!PERIOD_PATTERN.test(label)) return undefined;
  const [year = 0, part = 0, day = 1] = label.split(/-W?/).map(Number);
  const fromMs =
    kind === 'weekly' ? mondayOf(Date.UTC(year, 0, 4)) + (part - 1) * WEEK_MS : Date.UTC(year, part - 1, day);
  if (labelAt(kind, fromMs) !== label) return undefined;
  const untilMs = { daily: fromMs + DAY_MS, weekly: fromMs + WEEK_MS, monthly: Date.UTC(year, part) }[kind];
  return { fromMs, untilMs };
}

/** Whether the calendar of some zone has this period at that time. */
export function isPossibleAt(kind: PeriodKind, { period, endsAt }: Period, nowMs: number): boolean {
  const [span, endsMs] = [spanOf(kind, period), Date.parse(endsAt)];
  if (!span || Math.abs(endsMs - span.untilMs) > MOST_OFFSET_MS) return false;
  return nowMs >= span.fromMs - MOST_OFFSET_MS && nowMs < endsMs;
}
