import { DateTime } from 'luxon';
import type { Season } from '../rules/state.js';

/** A date means the end of that day in the league's zone. */
export function instantIn(
  zone: string,
  { instantMs, isDate }: { instantMs: number; isDate: boolean },
): number {
  if (!isDate) return instantMs;
  const { year, month, day } = DateTime.fromMillis(instantMs, { zone: 'UTC' });
  return DateTime.fromObject({ year, month, day }, { zone }).endOf('day').toMillis();
}

/** At the first end's time on the wall, whatever summer time has done since. */
export function nextSeasonEnd({ series }: Season, zone: string): string | undefined {
  if (!series) return undefined;
  const span = series.repeat === 'weekly' ? { weeks: series.number } : { months: series.number };
  return DateTime.fromISO(series.firstEndsAt, { zone }).plus(span).toJSDate().toISOString();
}
