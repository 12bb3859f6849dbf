import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { ENGLISH, isWord, WORD_LISTS } from '../../src/formats/dictionaries.js';
import { sha256 } from '../support/outside-checker.js';

const wordsOf = (digest) => readFileSync(WORD_LISTS[digest], 'utf8').split('\n').filter(Boolean).sort();

it.each(Object.keys(WORD_LISTS))('keeps the list whose sorted words, joined by LF, hash to %s', (digest) => {
  expect(sha256(wordsOf(digest).join('\n'))).toBe(digest);
});

it('still has the list that the first games recorded', () => {
  expect(WORD_LISTS).toHaveProperty('8987e5e9f23414682b2da2089f26b37a5de31c90affbe87b646645675d7221dd');
});

it('agrees with the list on its words and their near misses, from the first to the last', () => {
  const words = wordsOf(ENGLISH);
  const listed = new Set(words);
  const sample = words.filter((_, index) => index % 97 === 0 || index === words.length - 1);
  const tried = sample.flatMap((word) => [word, `${word}q`, word.slice(1), word.slice(0, -1)]);
  expect(tried.filter((word) => isWord(ENGLISH, word) !== listed.has(word))).toEqual([]);
  expect(['', '\n', `${words[0]}\n${words[1]}`].some((word) => isWord(ENGLISH, word))).toBe(false);
});

it('says that it is too old for a list that it does not have', () => {
  expect(() => isWord('f'.repeat(64), 'word')).toThrow('too old');
});
