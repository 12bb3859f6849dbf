import { matching } from '../fields.js';
import { SLUG_PATTERN } from '../limits.js';
import { type Naming, titleOf } from '../wording.js';

/** The three first games, which have routes and screens of their own. */
export const FIRST_KINDS = ['rock-paper-scissors', 'code-break', 'word-zap'] as const;
export type FirstKind = (typeof FIRST_KINDS)[number];

export const anyKind = matching(SLUG_PATTERN);

export function isFirstKind(kind: unknown): kind is FirstKind {
  return FIRST_KINDS.includes(kind as FirstKind);
}

export function aGameOf(kind: string | undefined, { titles }: Pick<Naming, 'titles'>): string {
  return kind === undefined ? 'game' : `game of ${titleOf(kind, titles)}`;
}
