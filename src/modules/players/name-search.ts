// SQL that finds players through the indexes of the view `names`, whose expressions it must repeat exactly.
import { NIL } from 'uuid';
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Parameters } from '../../database/sql.js';
import { UUID_PATTERN } from '../../domain/fields.js';
import { lookupName } from '../../domain/players/names.js';

const INDEXED_WORDS = [1, 2, 3, 4, 5];
/** Sorts after every other, so it ends the range of a prefix. */
export const LAST_CHARACTER = '\u{10ffff}';

export interface NameSearch {
  /** Each must begin some word of the name. */
  words: readonly string[];
  group?: string;
  /** The `place` of the last player of the page before. */
  after: string;
  limit: number;
}

/**
 * Selects `id` and `place`. With no words, or within a group, players come by name. Otherwise they come by the first
 * of their words that the longest typed one begins, which an index gives in order however many match.
 */
export function nameSearchSql({ words, group, after, limit }: NameSearch, parameters: Parameters): string {
  const add = (text: string): string => `${parameters.add(text)}::text COLLATE "C"`;
  const [longest, ...others] = words.toSorted((a, b) => b.length - a.length).map(add);
  const hasWords = (typed: string[]): string =>
    [
      'true',
      ...typed.map((word) => `EXISTS (SELECT FROM unnest(words) AS word WHERE starts_with(word, ${word}))`),
    ].join(' AND ');
  const most = parameters.add(limit);
  const names = `FROM names WHERE ${inUse('names')}`;
  if (longest === undefined || group !== undefined) {
    const inGroup = group === undefined ? 'true' : `group_lookup = ${add(lookupName(group))}`;
    const run = inIndexOrder(
      `SELECT id, sort AS place, words ${names} AND ${inGroup} AND sort > ${add(after)}`,
      'sort',
    );
    return `SELECT id, place FROM ${run} run WHERE ${hasWords(longest === undefined ? [] : [longest, ...others])} LIMIT ${most}`;
  }

  const [afterWord = '', afterId = ''] = after.split(' ');
  const [word, id] = [add(afterWord), `${parameters.add(UUID_PATTERN.test(afterId) ? afterId : NIL)}::uuid`];
  const firstMatch = `(SELECT min(at) FROM generate_subscripts(words, 1) AS at WHERE starts_with(words[at], ${longest}))`;
  const runs = INDEXED_WORDS.map((at) => {
    // One lower bound: given two, the index starts from the pair, however far before the other that is.
    const range = `(words[${at}], id) > (greatest(${longest}, ${word}), ${id}) AND words[${at}] < ${longest} || ${add(LAST_CHARACTER)}`;
    const run = inIndexOrder(
      `SELECT id, words[${at}] AS word, words ${names} AND ${range}`,
      `words[${at}], id`,
    );
    return `(SELECT id, word FROM ${run} run WHERE ${firstMatch} = ${at} AND ${hasWords(others)} LIMIT ${most})`;
  });
  const last = INDEXED_WORDS.length;
  const rest = `SELECT id, words[${firstMatch}] ${names} AND words[${last + 1}] IS NOT NULL AND ${firstMatch} > ${last} AND ${hasWords(others)}`;
  return `SELECT id, word || ' ' || id AS place FROM (${[...runs, rest].join(' UNION ALL ')}) found
    WHERE (word, id) > (${word}, ${id}) ORDER BY word, id LIMIT ${most}`;
}
