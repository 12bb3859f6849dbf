import { Refusal } from '../rules/refusal.js';

const UNIQUE_VIOLATION = '23505';
const DISK_FULL = '53100';
const INTERNAL_ERROR = 'XX000';
/** All that is known of a crash of the embedded store is its last message. */
const NO_SPACE = 'No space left on device';
// Connection, resources, shutdown or time-out, input and output; lock time-out, idle transaction, read-only.
const PASSING_FAULT = /^(08|53|57|58|55P03|25P03|25006)/;

/** The SQLSTATE of an error that the database itself reported. */
export function sqlStateOf(error: unknown): string | undefined {
  if (!(error instanceof Object && 'severity' in error && 'code' in error)) return undefined;
  if (error.code !== INTERNAL_ERROR || !('message' in error)) return String(error.code);
  // When a worker refuses rows that are copied to it, Citus passes on the message without its code.
  const message = String(error.message);
  if (message.startsWith('duplicate key')) return UNIQUE_VIOLATION;
  return message.includes(NO_SPACE) ? DISK_FULL : INTERNAL_ERROR;
}

/** An error that is no fault of the request becomes `unavailable`, which a caller may retry. */
export function classify(error: unknown): unknown {
  const state = sqlStateOf(error);
  if (state !== undefined && !PASSING_FAULT.test(state)) return error;
  const message =
    state === DISK_FULL || (error instanceof Error && error.message.includes(NO_SPACE))
      ? "The database's disk is full. Free some space, then repeat the request with the same Idempotency-Key."
      : 'The database did not answer. Repeat the request, with the same Idempotency-Key if it is a write.';
  return Object.assign(new Refusal('unavailable', message), { cause: error });
}
