// Which rows of a board make a page, and the cursors that lead up and down from it.
import { type Static, Type } from '@sinclair/typebox';
import { cursorOf } from '../http/paging.js';
import { exactly, whole } from '../rules/fields.js';
import { boardOrder, type Placed } from '../rules/standing.js';
import { playerNotFound } from '../rules/state.js';

/**
 * The rows below a place, or with `up` those above it. A past board's cursor holds its position, so that the pages
 * of "today" stay of one board.
 */
export const BOARD_CURSOR = exactly({
  points: whole(Number.MIN_SAFE_INTEGER),
  reached: whole(),
  position: Type.Optional(whole()),
  up: Type.Optional(Type.Literal(true)),
});
export type BoardCursor = Static<typeof BOARD_CURSOR>;

/** The indexes of a page's first row, and of the row after its last. */
type Span = [start: number, end: number];

/** A cursor cuts the board just above this place, which nobody need hold any longer. */
export function cutOf({ points, reached, up }: BoardCursor): Placed {
  return { points, reached: up ? reached : reached + 1 };
}

export function spanFrom(rows: readonly Placed[], cursor: BoardCursor | undefined, limit: number): Span {
  if (!cursor) return [0, limit];
  const cut = cutOf(cursor);
  const above = rows.findLastIndex((row) => boardOrder(row, cut) < 0) + 1;
  return cursor.up ? [Math.max(0, above - limit), above] : [above, above + limit];
}

/** The player is in its middle, or as near it as the ends of the board allow. */
export function spanAround(rows: readonly { id: string }[], playerId: string, limit: number): Span {
  const index = rows.findIndex(({ id }) => id === playerId);
  if (index === -1) throw playerNotFound(playerId);
  const start = Math.max(0, Math.min(index - Math.floor((limit - 1) / 2), rows.length - limit));
  return [start, start + limit];
}

/** `rows` reach beyond the span on each side where the board does. */
export function cursorsOf(
  rows: readonly Placed[],
  [start, end]: Span,
  position: number | undefined,
): { previous: string | null; next: string | null } {
  const [above, below] = [rows[start - 1], rows[end]];
  // A page whose players have all moved away is empty, and its neighbours lead on from it.
  const first = above && (rows[start] ?? { ...above, reached: above.reached + 1 });
  const last = below && (rows[end - 1] ?? { ...below, reached: below.reached - 1 });
  return {
    previous: first ? cursorOf({ points: first.points, reached: first.reached, position, up: true }) : null,
    next: last ? cursorOf({ points: last.points, reached: last.reached, position }) : null,
  };
}
