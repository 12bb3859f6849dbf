import { LIMITS } from './limits.js';

// Control characters, lone surrogates, line separators, and the bidi embeddings, overrides and isolates.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** The form in which a name is stored. Line breaks inside it stay, for `nameFault` to refuse. */
export function tidyName(typed: string): string {
  return typed
    .trim()
    .replace(/[\t\p{Zs}]+/gu, ' ')
    .normalize('NFC');
}

function textFault(text: string, maxCharacters: number): string | undefined {
  if (!VISIBLE.test(text)) return 'must not be blank';
  if (UNSAFE.test(text)) return 'must not hold control characters, bidi overrides or lone surrogates';
  if (text.length > maxCharacters && Array.from(text).length > maxCharacters) {
    return `must be at most ${maxCharacters.toLocaleString('en')} characters`;
  }
  return undefined;
}

/** Why a tidied name is refused, worded to follow "A name". */
export function nameFault(name: string): string | undefined {
  return textFault(name, LIMITS.nameCharacters);
}

/** Why a note is refused, worded to follow "A note". Unlike a name, it may have several lines. */
export function noteFault(note: string): string | undefined {
  return textFault(note.replace(/[\t\r\n]/g, ' '), LIMITS.noteCharacters);
}

/** The form in which names are compared. Going through upper case also folds ß to ss. */
export function lookupName(name: string): string {
  return name.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFC');
}

export function erasedName(playerId: string): string {
  return `Erased player ${playerId.slice(0, 8)}`;
}
