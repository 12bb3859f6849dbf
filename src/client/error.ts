import type { Problem } from './types.js';

/** `unreachable` means that no answer came, so a write may or may not have happened. */
export type ErrorCode = Problem['code'] | 'unreachable' | 'bad-signature' | 'other-key';

export class PlayledgerError extends Error {
  override readonly name = 'PlayledgerError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The HTTP status, or 0 when there was no answer. */
    readonly status = 0,
    readonly errors: NonNullable<Problem['errors']> = [],
    /** Of a file that was refused. */
    readonly table?: Problem['table'],
    /** What the answer's `Retry-After` asks for. */
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, ...codes: ErrorCode[]): error is PlayledgerError {
  return error instanceof PlayledgerError && codes.includes(error.code);
}
