import type { Static, TSchema } from '@sinclair/typebox';
import { LIMITS } from '../domain/limits.js';
import { invalidField } from '../domain/refusal.js';
import { fits } from '../formats/check.js';
import { nullable, objectOf, type Schema, type Shape } from './answer-fields.js';
import { Text, WholeNumber } from './fields.js';

const DEFAULT_LIMIT = 50;

export interface Page<T> {
  items: T[];
  next: string | null;
}

export const NEXT_PAGE = {
  ...nullable('NTA'),
  description: 'The `cursor` of the next page; `null` on the last.',
};
export const paged = (item: Shape): Schema => objectOf({ items: [item], next: NEXT_PAGE });
export const itemsOf = (item: Shape): Schema => objectOf({ items: [item] });

export class PagingDto {
  @WholeNumber(1, LIMITS.pageRows, {
    description: `Rows on the page; ${DEFAULT_LIMIT} by default.`,
    optional: true,
    inQuery: true,
  })
  limit = DEFAULT_LIMIT;

  @Text(1, 2_000, { description: "The `next` of the page before, or a board's `previous`.", optional: true })
  cursor?: string;
}

export function cursorOf(place: unknown): string {
  return Buffer.from(JSON.stringify(place)).toString('base64url');
}

export function placeOf<Place extends TSchema>(
  cursor: string | undefined,
  shape: Place,
): Static<Place> | undefined {
  if (cursor === undefined) return undefined;
  try {
    const place: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    if (fits(shape, place)) return place;
  } catch {
    // Refused below, like any other cursor that this route did not give.
  }
  throw invalidField('cursor', 'cursor must be the `next` of an earlier page of this list, unchanged.');
}

/** `rows` were read with a limit of one more than `limit`, to learn whether another page follows. */
export function pageOf<Row>(rows: readonly Row[], limit: number, place: (last: Row) => unknown): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last !== undefined ? cursorOf(place(last)) : null };
}
