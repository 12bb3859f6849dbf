import { matching, oneOf } from '../fields.js';
import { SLUG_PATTERN } from '../limits.js';
import { type Naming, titleOf } from '../wording.js';

/** All that version 1 of an event can name. */
export const RELEASED_KINDS = ['rock-paper-scissors', 'code-break', 'word-zap'] as const;
export type ReleasedKind = (typeof RELEASED_KINDS)[number];

export const releasedKind = oneOf(RELEASED_KINDS);
export const anyKind = matching(SLUG_PATTERN);

export function isReleasedKind(kind: unknown): kind is ReleasedKind {
  return RELEASED_KINDS.includes(kind as ReleasedKind);
}

export function aGameOf(kind: string | undefined, { titles }: Pick<Naming, 'titles'>): string {
  return kind === undefined ? 'game' : `game of ${titleOf(kind, titles)}`;
}
