import { getSystemErrorMap } from 'node:util';
import { CommanderError } from '@commander-js/extra-typings';
import { isRefusal, PlayledgerError } from '../client/index.js';
import { Refusal } from '../domain/refusal.js';
import { RestoreRefused } from '../verifier/restore-refused.js';
import { note, OutputClosed } from './terminal.js';
import { withFlags } from './wording.js';

export const FAILED = 1;
const WRONG_USAGE = 2;

export class UsageError extends Error {}

/** Such as "no such file or directory", without the system call and the path that Node adds. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AggregateError && !error.message) return reasonOf(error.errors[0]);
  if (error instanceof TypeError && error.cause) return reasonOf(error.cause);
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? error.message;
}

function isDeclined(error: unknown): error is PlayledgerError | Refusal {
  return error instanceof PlayledgerError || error instanceof Refusal;
}

/** What went wrong, then a line for each place where it did. */
export function causesOf(error: unknown): string[] {
  if (isRefusal(error, 'unreachable')) return [`${error.message} (${reasonOf(error.cause)})`];
  if (isRefusal(error, 'unauthenticated'))
    return [error.message, '  Give a key with --key or PLAYLEDGER_KEY.'];
  if (error instanceof RestoreRefused) return error.lines;
  if (error instanceof Error && 'syscall' in error && 'path' in error)
    return [`Cannot use ${String(error.path)}: ${reasonOf(error)}.`];
  if (!isDeclined(error)) return [(error instanceof Error && error.message) || reasonOf(error)];

  const places = (error.errors ?? []).flatMap((place) => {
    const text =
      'line' in place ? `Line ${place.line}: ${place.message}` : `${place.field}: ${place.message}`;
    return error.message.includes('line' in place ? text : place.message) ? [] : [`  ${text}`];
  });
  return [error.message, ...places].map(withFlags);
}

/** Says why a command failed, and gives its exit status. */
export function reportFailure(error: unknown): typeof process.exitCode {
  if (error instanceof OutputClosed) return process.exitCode;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;

  for (const [index, line] of causesOf(error).entries()) note(index === 0 ? `playledger: ${line}` : line);
  const wrongUsage = error instanceof UsageError || (isDeclined(error) && error.code === 'invalid-request');
  return wrongUsage ? WRONG_USAGE : FAILED;
}
