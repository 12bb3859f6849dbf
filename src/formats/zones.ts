// A league's calendar. A replay never decides by it, since the tables of time zones change: events record its outcomes.
import { DateTime, type DurationUnit } from 'luxon';
import { invalidField } from '../domain/refusal.js';
import { isOneRepeatAfter } from '../domain/seasons/repeats.js';
import type { Repeat } from '../domain/state.js';
import { instantOf, offsetOf } from './at.js';

const UNIT_OF: Record<Repeat, DurationUnit> = { daily: 'days', weekly: 'weeks', monthly: 'months' };

/** A date means the end of that day in the league's zone. */
export function instantIn(
  zone: string,
  { instantMs, isDate }: { instantMs: number; isDate: boolean },
): number {
  if (!isDate) return instantMs;
  const { year, month, day } = DateTime.fromMillis(instantMs, { zone: 'UTC' });
  return DateTime.fromObject({ year, month, day }, { zone }).endOf('day').toMillis();
}

/**
 * The instant that lies `count` repeats after the first, at the same time on the wall whatever summer time has done
 * since. Months that begin on a last day stay on the last day, and a day that a month lacks is its last.
 */
export function repeatedAt(firstAt: string, repeat: Repeat, count: number, zone: string): string {
  const first = DateTime.fromISO(firstAt, { zone });
  // The date is found apart from the time, so that no change of the clocks on the way moves the hour.
  const date = DateTime.utc(first.year, first.month, first.day).plus({ [UNIT_OF[repeat]]: count });
  const keepsLastDay = repeat === 'monthly' && first.day === first.daysInMonth;
  const { year, month, day } = keepsLastDay ? date.endOf('month') : date;
  return first.set({ year, month, day }).toJSDate().toISOString();
}

/** As `repeatedAt`, unless the zone has moved its clocks further than the rules allow for, as by skipping a day. */
export function nextRepeat(
  { firstAt, repeat, count, lastAt }: { firstAt: string; repeat: Repeat; count: number; lastAt: string },
  zone: string,
): string {
  const nextAt = repeatedAt(firstAt, repeat, count, zone);
  return isOneRepeatAfter(lastAt, repeat, nextAt) ? nextAt : repeatedAt(lastAt, repeat, 1, 'UTC');
}

export function dateIn(zone: string, at: string): string {
  return DateTime.fromISO(at, { zone }).toISODate() ?? '';
}

/** Repeats go by the zone's calendar. An instant that is written by another clock would repeat on days that nobody meant. */
export function checkRepeatsIn(zone: string, written: string, field: string): void {
  const [given, own] = [offsetOf(written), DateTime.fromMillis(instantOf(written), { zone }).toFormat('ZZ')];
  if (given === 'Z' || given === own) return;
  throw invalidField(
    field,
    `${field} has the offset ${given}, but repeats go by the league's timeZone, ${zone}, which is then at ${own}. ` +
      `Change the league's timeZone to yours first, or give the time in ${zone}.`,
  );
}
