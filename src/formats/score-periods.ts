// The periods of score boards, by a league's zone.
import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import { labelAt, type Period, type PeriodKind, spanOf } from '../domain/scores/periods.js';

/** Looking a zone up takes longer than all the rest of a run. */
const recent = new LRUCache<string, { fromMs: number; untilMs: number; period: Period }>({ max: 1_000 });

/** The day's first instant, also where summer time skips midnight or has it twice. */
function startOfDayIn(zone: string, utcDayMs: number): number {
  const { year, month, day } = DateTime.fromMillis(utcDayMs, { zone: 'UTC' });
  const midnights = DateTime.fromObject({ year, month, day }, { zone }).getPossibleOffsets();
  return Math.min(...midnights.map((midnight) => midnight.toMillis()));
}

function periodHolding(kind: PeriodKind, zone: string, utcDayMs: number): Period {
  const period = labelAt(kind, utcDayMs);
  return { period, endsAt: new Date(startOfDayIn(zone, spanOf(kind, period)?.untilMs ?? NaN)).toISOString() };
}

export function periodAt(kind: PeriodKind, zone: string, nowMs: number): Period {
  const known = recent.get(`${kind} ${zone}`);
  if (known && nowMs >= known.fromMs && nowMs < known.untilMs) return known.period;
  const { year, month, day } = DateTime.fromMillis(nowMs, { zone });
  const period = periodHolding(kind, zone, Date.UTC(year, month - 1, day));
  recent.set(`${kind} ${zone}`, { fromMs: nowMs, untilMs: Date.parse(period.endsAt), period });
  return period;
}

/**
 * The period in which a board's scores count at that time. A change of the league's zone moves no open period's end,
 * and brings back none that has ended.
 */
export function currentPeriod(
  { period: kind, open, ended }: { period: PeriodKind; open?: Period; ended?: string },
  zone: string,
  nowMs: number,
): Period {
  if (open && nowMs < Date.parse(open.endsAt)) return open;
  const [current, last = ''] = [periodAt(kind, zone, nowMs), open?.period ?? ended];
  return current.period > last ? current : periodHolding(kind, zone, spanOf(kind, last)?.untilMs ?? NaN);
}

/** The label before that of a period. */
export function previousPeriod(kind: PeriodKind, label: string): string {
  return labelAt(kind, (spanOf(kind, label)?.fromMs ?? NaN) - 1);
}
