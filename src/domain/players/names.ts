import { LIMITS } from '../limits.js';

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

/** Why an external id is refused, worded to follow "An id". */
export function externalIdFault(id: string): string | undefined {
  return textFault(id, LIMITS.externalIdCharacters);
}

/** As `lookupName`, which takes Akın for Akin, but with the dotless ı a letter of its own. */
export function distinctName(name: string): string {
  return name.includes('ı') ? name.split('ı').map(lookupName).join('ı') : lookupName(name);
}

/** The key that only one player may hold. It begins with `lookupName`, for searches. No tidied name has two spaces. */
export function nameKey(name: string): string {
  return name.includes('ı') ? `${lookupName(name)}  ${distinctName(name)}` : lookupName(name);
}

/** A `distinctName`, less what the eye misses: the style of an apostrophe, invisible characters and the dot of İ. */
export function lookOf(distinct: string): string {
  return distinct
    .replace(/[`´ʹʻʼʽ‘’‛′＇]/g, "'")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll('i\u0307', 'i');
}

/** Letters whose accent Unicode does not take apart. */
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
};

/** The form in which names are sorted and searched by word. It is stored, so a change needs a new version of that projection. */
export function plainName(name: string): string {
  if (/^[ -_a-~]*$/.test(name)) return name.toLowerCase();
  const decomposed = lookOf(lookupName(name)).normalize('NFKD').toLowerCase();
  const plain = decomposed
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[æœøłđðþħ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  // One sign can decompose into 18, and an index takes only so much.
  return Array.from(plain)
    .slice(0, 3 * LIMITS.nameCharacters)
    .join('');
}

export function wordsOf(name: string): string[] {
  return plainName(name)
    .split(/(?:(?!')[\s\p{P}])+/u)
    .map((word) => word.replace(/^'+/, ''))
    .filter(Boolean);
}

/** The name for a further player of one name, such as "Ada (2)". */
export function numberedName(name: string, number: number): string {
  const suffix = ` (${number})`;
  return (
    Array.from(name)
      .slice(0, LIMITS.nameCharacters - suffix.length)
      .join('')
      .trimEnd() + suffix
  );
}
