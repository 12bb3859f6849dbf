import { SLUG_PATTERN } from '../domain/limits.js';
import { invalidField, Refusal } from '../domain/refusal.js';

/** A point in a league's history. */
export type Moment = { position: number } | { instantMs: number; isDate: boolean } | { label: string };

// An unescaped + in a query string arrives as a space.
const INSTANT =
  /^(\d{4}-\d\d-\d\d)(?:T((?:[01]\d|2[0-3]):\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+ -]\d\d(?::?\d\d)?))?$/i;

/** The offset that an instant is written with, as `Z` or `+01:00`. */
export function offsetOf(at: string): string {
  const [, , , zone = 'Z'] = INSTANT.exec(at) ?? [];
  return zone
    .toUpperCase()
    .replace(' ', '+')
    .replace(/^(.\d\d):?(\d\d)?$/, (_, hours: string, minutes?: string) => `${hours}:${minutes ?? '00'}`);
}

export function instantOf(at: string): number {
  const [, date = '', time = '23:59:59.999'] = INSTANT.exec(at) ?? [];
  // Date.parse would take 30 February for a day in March.
  if (new Date(`${date}T00:00:00Z`).getUTCDate() !== Number(date.slice(-2))) return NaN;
  return Date.parse(`${date}T${time}${offsetOf(at)}`);
}

export function parseAt(at: string, field = 'at'): Moment {
  if (/^\d{1,15}$/.test(at)) return { position: Number(at) };
  const label = at.slice('snapshot:'.length);
  if (at.startsWith('snapshot:') && SLUG_PATTERN.test(label)) return { label };
  const instantMs = instantOf(at);
  if (!Number.isNaN(instantMs)) return { instantMs, isDate: !/T/i.test(at) };
  throw invalidField(
    field,
    `${field} must be a position (120), an instant with its offset (2026-12-25T10:00:00Z), a date or snapshot:LABEL.`,
  );
}

export function beyondHead(position: number, head: number, field = 'at'): Refusal {
  return invalidField(field, `Position ${position} is in the future: the ledger ends at ${head}.`);
}

export function snapshotNotFound(label: string): Refusal {
  return new Refusal('snapshot-not-found', `This league has no snapshot ${label}. Check the label.`);
}

export function endsBeforeItBegins(field = 'to'): Refusal {
  return invalidField('from', `from is later than ${field}. Swap them.`);
}
