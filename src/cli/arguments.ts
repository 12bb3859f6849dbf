// The parsers of arguments, and the flags that several commands take.
import { existsSync } from 'node:fs';
import { Argument, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { ExportFormat, JsonObject, Receipt } from '../client/index.js';
import { LIMITS } from '../domain/limits.js';

export const EXPORT_FORMATS: ExportFormat[] = ['players.txt', 'table', 'csv', 'json'];

/** Anything but POSITION:HASH names a file. */
function addReceipt(typed: string, earlier: (Receipt | string)[] = []): (Receipt | string)[] {
  const [, position, hash] = /^([1-9]\d{0,14}):([0-9a-f]{64})$/i.exec(typed.trim()) ?? [];
  if (hash) return [...earlier, { position: Number(position), hash: hash.toLowerCase() }];
  if (existsSync(typed)) return [...earlier, typed];
  throw new InvalidArgumentError(
    'A receipt is a position, a colon and a hash of 64 hex digits, or a file that holds one.',
  );
}

export function parseBid(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= LIMITS.bid) return Number(typed);
  throw new InvalidArgumentError('A bid is a whole number from 0 to 10^12.');
}

export function parsePath(typed: string): string {
  if (typed === '') throw new InvalidArgumentError('Name a file.');
  return typed;
}

export function parseCount(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

export function parseScore(typed: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 0.');
}

/** A number of over 15 digits would be rounded on its way, and a score never is. */
export function parseValue(typed: string): number {
  const digits = typed
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\D/g, '')
    .replace(/^0+/, '');
  if (/^-?\d+(\.\d+)?$/.test(typed) && digits.length <= 15) return Number(typed);
  throw new InvalidArgumentError(
    'Give a number of up to 15 digits, such as 40 or -61.532. A time is in seconds.',
  );
}

/** The service says what is wrong with JSON that is no object. */
export function parseJson(typed: string): JsonObject {
  try {
    return JSON.parse(typed) as JsonObject;
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"throws": 21}'.`);
  }
}

function parseVerifierKey(typed: string): string {
  if (/^([0-9a-f] *){32}$|^playledger\/\S+\+\S+$/i.test(typed.trim())) return typed.trim();
  throw new InvalidArgumentError(
    'Give a vkey, which begins with playledger/, or a fingerprint of 32 hex digits.',
  );
}

export function repeated(typed: string, earlier: string[] = []): string[] {
  return [...earlier, typed];
}

/** The kind of file that a command writes. `--as` is its short form, as `-o` is of `--output`. */
export const FORMAT_FLAG = '--as, --format <format>';

export const PLAYER_ARGUMENT = new Argument('<player>', 'a name, an id, or ext: and an external id');

export const AT_OPTION = new Option('--at <at>', 'a position, an instant, a date or snapshot:LABEL');
export const FROM_OPTION = new Option(
  '--from <at>',
  "only what came after this position, instant, snapshot:LABEL or date's end",
);
export const TO_OPTION = new Option('--to <at>', 'only what came up to this');
export const OUTPUT_OPTION = new Option(
  '-o, --output <file>',
  'write this file in place of standard output',
).argParser(parsePath);

export const TERMS_OPTION = new Option('--terms <json>', "the game's own options").argParser(parseJson);
export const PUBLIC_NOTE_OPTION = new Option('--public-note', 'let every reader see the note');

export const ALLOW_UNCHECKED_OPTION = new Option(
  '--allow-unchecked',
  'pass a history with games whose rules are not loaded',
);
export const RECEIPT_OPTION = new Option(
  '--receipt <receipt>',
  'POSITION:HASH, or a file with a receipt or a checkpoint, that the history must hold; may be repeated',
).argParser(addReceipt);
export const VERIFIER_KEY_OPTION = new Option(
  '--verifier-key <key>',
  "the league's vkey or fingerprint, from a source that you trust",
).argParser(parseVerifierKey);
export const EVIDENCE_OPTION = new Option(
  '--evidence <file>',
  'where to write the evidence of a fork',
).argParser(parsePath);
