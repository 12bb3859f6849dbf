import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import type { ExportFormat, Receipt } from '../client/index.js';
import { LIMITS } from '../rules/limits.js';

const FORMATS: ExportFormat[] = ['players.txt', 'table', 'csv', 'json'];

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

export function gamesOption(): Option {
  const meaning = 'a module with games of your own; may be repeated (PLAYLEDGER_GAMES)';
  return new Option('--games <file>', meaning).argParser((typed, earlier?: string[]) => [
    ...(earlier ?? []),
    parsePath(typed),
  ]);
}

export function allowUncheckedOption(): Option {
  return new Option('--allow-unchecked', 'pass a history with games whose rules are not loaded');
}

export function receiptOption(): Option {
  const meaning =
    'POSITION:HASH, or a file with a receipt or a checkpoint, that the history must hold; may be repeated';
  return new Option('--receipt <receipt>', meaning).argParser(addReceipt);
}

export function formatOption(flag: string, meaning: string, ...others: string[]): Option {
  return new Option(`${flag} <format>`, meaning).choices([...FORMATS, ...others]);
}

export function atOption(): Option {
  return new Option('--at <at>', 'a position, an instant, a date or snapshot:LABEL');
}

export function outputOption(meaning = 'write this file in place of standard output'): Option {
  return new Option('-o, --output <file>', meaning).argParser(parsePath);
}

export function fromOption(): Option {
  return new Option('--from <at>', 'only what came after this position, instant, date or snapshot:LABEL');
}

export function toOption(): Option {
  return new Option('--to <at>', 'only what came up to this');
}

export function verifierKeyOption(): Option {
  return new Option(
    '--verifier-key <key>',
    "the league's vkey or fingerprint, from a source that you trust",
  ).argParser((typed) => {
    if (/^([0-9a-f] *){32}$|^playledger\/\S+\+\S+$/i.test(typed.trim())) return typed.trim();
    throw new InvalidArgumentError(
      'Give a vkey, which begins with playledger/, or a fingerprint of 32 hex digits.',
    );
  });
}

export function evidenceOption(): Option {
  return new Option('--evidence <file>', 'where to write the evidence of a fork').argParser(parsePath);
}
