import { isEmptyRow } from './cells.js';
import { legendOf } from './headings.js';
import type { Line } from './lines.js';
import { looksLikeNumbers } from './numbers.js';

const TITLE_WORDS =
  /\b(?:leader ?board|score ?board|scores|results|standings|rankings?|players|names?|league|class|roster|list|week|term|season|round|export(?:ed)?|report|generated|(?:19|20)\d\d)\b/i;
const TITLE_MARKS = /^\s*(?:#|\/\/|[-=*_]{3})|:$/;

export function soundsLikeTitle(text: string): boolean {
  return TITLE_WORDS.test(text) || TITLE_MARKS.test(text.trimEnd()) || legendOf(text) !== undefined;
}

/** A line with numbers of its own may be a damaged player, and is never passed over. */
export function holdsNumbers(text: string): boolean {
  return looksLikeNumbers(text) || text.split(/[\s,;|]+/).filter((word) => /^\d+$/.test(word)).length > 3;
}

/**
 * Whether the lines before `head[first]` are titles, and not players who lack their numbers.
 * They are if an empty line sets them off, or if each is worded like one.
 */
export function areTitles(head: Line[], first: number): boolean {
  const above = head.slice(0, first);
  const last = above.at(-1);
  if (!last) return true;
  if (above.some(({ text }) => holdsNumbers(text))) return false;
  const setOff = isEmptyRow(last.text) || head[first]?.number !== last.number + 1;
  return setOff || above.every(({ text }) => isEmptyRow(text) || soundsLikeTitle(text));
}
