import type { Tally } from '../../domain/players/standing.js';
import { invalidField } from '../../domain/refusal.js';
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

export const MOST_COLUMNS = 500;
