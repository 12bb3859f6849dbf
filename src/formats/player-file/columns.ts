import { invalidField } from '../../rules/refusal.js';
import type { Tally } from '../../rules/standing.js';
import { quoted } from './problems.js';

export type Field = keyof Tally;

/** What one of a player's numbers is. */
export type Column = Field | 'skip';

/** The numbers of `players.txt`, in order. */
export const FIELDS: readonly Field[] = ['played', 'won', 'lost', 'tied', 'points'];

export function isField(word: string | undefined): word is Field {
  return FIELDS.some((field) => field === word);
}

/** Reads the `columns` option. `none` is the empty list. */
export function parseColumns(option: string): Column[] {
  const words = option.split(',').map((word) => word.trim().toLowerCase());
  if (words.length === 1 && words[0] === 'none') return [];
  return words.map((word, index) => {
    if (word === 'skip') return word;
    if (!isField(word)) {
      const choices = `${FIELDS.join(', ')} and skip, with commas between, or say none alone for a class list`;
      throw invalidField('columns', `columns cannot hold ${quoted(word)}. Choose from ${choices}.`);
    }
    if (words.indexOf(word) < index) {
      throw invalidField('columns', `columns names ${word} twice. Use skip for a number to leave out.`);
    }
    return word;
  });
}

/** What to tell someone whose player has `found` numbers, where `columns` has another count. */
export function countFault(name: string, found: number, columns: readonly Column[]): string {
  const expected = `${columns.length} ${columns.length === 1 ? 'number' : 'numbers'} (${columns.join(' ')})`;
  return `Expected ${expected} after ${quoted(name)}, found ${found}. Mend the line, or ${columnsHint(found)}.`;
}

export function columnsHint(count: number): string {
  if (count === 0) return 'use columns=none for a class list';
  if (count > 12) return 'say what each number is with columns';
  const example =
    count < FIELDS.length
      ? [...FIELDS.slice(0, count - 1), 'points']
      : [...FIELDS, ...Array<string>(count - FIELDS.length).fill('skip')];
  return `say what the numbers are, as in columns=${example.join(',')}`;
}
