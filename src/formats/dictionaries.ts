import { readFileSync } from 'node:fs';
import englishPath from 'word-list';
import { builtInGames } from '../domain/games/built-in/index.js';

/** The SHA-256 of the list that new games use. */
export const ENGLISH = '8987e5e9f23414682b2da2089f26b37a5de31c90affbe87b646645675d7221dd';

/**
 * Every list that a game has ever used, by the SHA-256 of its words, sorted and joined by LF. None may be taken out or changed, or old games
 * would stop verifying: a new list comes in under an npm alias, beside the old.
 */
export const WORD_LISTS: Record<string, string> = { [ENGLISH]: englishPath };

const loaded = new Map<string, string>();

/** Sorted words between line feeds. One string takes a tenth of the memory of a set. */
export function wordsOf(dictionary: string): string {
  let words = loaded.get(dictionary);
  if (words === undefined) {
    const path = WORD_LISTS[dictionary];
    if (path === undefined)
      throw new Error(`This playledger is too old to know the dictionary ${dictionary}.`);
    words = `\n${readFileSync(path, 'latin1').split('\n').sort().join('\n')}\n`;
    loaded.set(dictionary, words);
  }
  return words;
}

export function isWord(dictionary: string, word: string): boolean {
  const words = wordsOf(dictionary);
  let [low, high] = [0, words.length - 1];
  while (low < high) {
    const start = words.lastIndexOf('\n', (low + high) >>> 1);
    const end = words.indexOf('\n', start + 1);
    const middle = words.slice(start + 1, end);
    if (middle === word) return true;
    if (middle < word) low = end;
    else high = start;
  }
  return false;
}

export const BUILT_IN_GAMES = builtInGames({
  english: ENGLISH,
  has: (dictionary) => Object.hasOwn(WORD_LISTS, dictionary),
  isWord,
});
