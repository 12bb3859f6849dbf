// Which rows of a board make a page, and the cursors that lead up and down from it.
import { type Static, Type } from '@sinclair/typebox';
import { exactly, whole } from '../../domain/fields.js';
import { Refusal } from '../../domain/refusal.js';
import { cursorOf } from '../../http/paging.js';
import { type Place, placeOrder } from './places.js';

/**
 * The rows below a place, or with `up` those above it. A cursor holds a past board's position and a score board's
 * period, so that the pages of "today" stay of one board.
 */
export const BOARD_CURSOR = exactly({
  points: whole(Number.MIN_SAFE_INTEGER),
  tiebreak: Type.Optional(whole(Number.MIN_SAFE_INTEGER)),
  reached: whole(),
  position: Type.Optional(whole()),
  period: Type.Optional(Type.String({ maxLength: 10 })),
  up: Type.Optional(Type.Literal(true)),
});
export type BoardCursor = Static<typeof BOARD_CURSOR>;

/** The indexes of a page's first row, and of the row after its last. */
type Span = [start: number, end: number];

/** A cursor cuts the board just above this place, which nobody need hold any longer. */
export function cutOf({ points, tiebreak, reached, up }: BoardCursor): Place {
  return { points, tiebreak, reached: up ? reached : reached + 1 };
}

export function spanFrom(rows: readonly Place[], cursor: BoardCursor | undefined, limit: number): Span {
  if (!cursor) return [0, limit];
  const cut = cutOf(cursor);
  const above = rows.findLastIndex((row) => placeOrder(row, cut) < 0) + 1;
  return cursor.up ? [Math.max(0, above - limit), above] : [above, above + limit];
}

/** The player is in its middle, or as near it as the ends of the board allow. */
export function spanAround(rows: readonly { id: string }[], playerId: string, limit: number): Span {
  const index = rows.findIndex(({ id }) => id === playerId);
  if (index === -1)
    throw new Refusal(
      'player-not-found',
      'This player has no row on this board. If the id is right, read the board without around.',
    );
  const start = Math.max(0, Math.min(index - Math.floor((limit - 1) / 2), rows.length - limit));
  return [start, start + limit];
}

/** `rows` reach beyond the span on each side where the board does. */
export function cursorsOf(
  rows: readonly Place[],
  [start, end]: Span,
  board: Pick<BoardCursor, 'position' | 'period'>,
): { previous: string | null; next: string | null } {
  const [above, below] = [rows[start - 1], rows[end]];
  // A page whose players have all moved away is empty, and its neighbours lead on from it.
  const first = above && (rows[start] ?? { ...above, reached: above.reached + 1 });
  const last = below && (rows[end - 1] ?? { ...below, reached: below.reached - 1 });
  const leading = ({ points, tiebreak, reached }: Place, up?: true): string =>
    cursorOf({ points, tiebreak, reached, ...board, up });
  return { previous: first ? leading(first, true) : null, next: last ? leading(last) : null };
}
