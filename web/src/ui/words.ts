import { isTransient } from '../../../src/client/transport.js';

const WHOLE = new Intl.NumberFormat('en');
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const CHOICES = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const RELATIVE = new Intl.RelativeTimeFormat('en');

export const SECONDS_IN = { day: 86_400, hour: 3_600, minute: 60, second: 1 };
export type TimeUnit = keyof typeof SECONDS_IN;
export const TIME_UNITS = Object.keys(SECONDS_IN) as TimeUnit[];

export const figure = (number: number): string => WHOLE.format(number);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

export const signed = (delta: number): string =>
  delta === 0 ? '0' : `${delta > 0 ? '+' : '−'}${figure(Math.abs(delta))}`;

export const moment = (instant: string): string => MOMENT.format(new Date(instant));

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** A name from code, such as `guessesLeft` or `guesses_left`, as "guesses left". */
export const inWords = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])[A-Z]|^[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('_', ' ')
    .trim();

export const anyOf = (choices: string[]): string => CHOICES.format(choices);

/** Such as "in 3 minutes". */
export function fromNow(instant: string, nowMs: number): string {
  const seconds = Math.max(0, (Date.parse(instant) - nowMs) / 1000);
  const unit = TIME_UNITS.find((name) => seconds >= 2 * SECONDS_IN[name]) ?? 'second';
  return RELATIVE.format(Math.floor(seconds / SECONDS_IN[unit]), unit);
}

export function messageOf(error: unknown): string {
  if (isTransient(error)) return 'There was no answer. Check your connection.';
  return error instanceof Error ? error.message : String(error);
}
