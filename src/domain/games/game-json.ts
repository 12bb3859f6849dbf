import { isObject, type JsonObject } from '../fields.js';

const LONE_SURROGATE = /(?<!\\)(?:\\\\)*\\ud[89a-f]/;

/** What keeps a game's value out of the log or an answer, worded to follow "It must be". */
export function jsonFault(value: unknown, mostCharacters: number): string | undefined {
  const text = JSON.stringify(value);
  if (text.length > mostCharacters) return `at most ${mostCharacters} characters of JSON`;
  return LONE_SURROGATE.test(text) ? 'free of lone surrogates' : undefined;
}

/** The log keeps no order of fields. A game gets them in one order, whether they come from a player or from the log. */
export function inOneOrder(value: JsonObject): JsonObject {
  const sorted = (_field: string, part: unknown): unknown =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return JSON.parse(JSON.stringify(value, sorted)) as JsonObject;
}
