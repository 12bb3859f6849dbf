import { figure, moment } from '../ui/words.js';

/** A date is a day of the calendar, and no instant that the reader's time zone could move. */
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export const isDate = (at: string): boolean => /^\d{4}-\d\d-\d\d$/.test(at);

/** Any form of `at` in words: a position, a snapshot, a date or an instant. */
export function atText(at: string): string {
  if (/^\d+$/.test(at)) return `event ${figure(Number(at))}`;
  if (at.startsWith('snapshot:')) return at.slice('snapshot:'.length);
  if (Number.isNaN(Date.parse(at))) return at;
  return isDate(at) ? DAY.format(new Date(at)) : moment(at);
}
