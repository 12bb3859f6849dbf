import { Refusal } from '../domain/refusal.js';
import { UnreadableValueError } from './column-types.js';

const UNIQUE_VIOLATION = '23505';
const DISK_FULL = '53100';
const LOCK_TIMEOUT = '55P03';
const READ_ONLY = '25006';
const INTERNAL_ERROR = 'XX000';
/** All that is known of a crash of the embedded store is its last message. */
const NO_SPACE = 'No space left on device';
// Connection, resources, shutdown or time-out, input and output; lock time-out, transaction time-outs, read-only.
const PASSING_FAULT = /^(08|53|57|58|55P03|25P0[34]|25006)/;
// Connection, shutdown; transaction time-outs, read-only. An error's severity would say so too, but is translated.
const END_OF_CONNECTION = /^(08|57P|25P0[34]|25006)/;

/** The SQLSTATE of an error that the database itself reported. */
export function sqlStateOf(error: unknown): string | undefined {
  if (!(error instanceof Object && 'severity' in error && 'code' in error)) return undefined;
  if (error.code !== INTERNAL_ERROR || !('message' in error)) return String(error.code);
  // When a worker refuses rows that are copied to it, Citus passes on the message without its code.
  const message = String(error.message);
  if (message.startsWith('duplicate key')) return UNIQUE_VIOLATION;
  return message.includes(NO_SPACE) ? DISK_FULL : INTERNAL_ERROR;
}

export function isReadOnly(error: unknown): boolean {
  return sqlStateOf(error) === READ_ONLY;
}

/** For an error that `classify` has wrapped. */
export function isLockTimeout(error: unknown): boolean {
  return error instanceof Error && sqlStateOf(error.cause) === LOCK_TIMEOUT;
}

/** Whether the connection that gave this error must be replaced. */
export function endsConnection(error: unknown): boolean {
  const state = sqlStateOf(error);
  return state === undefined ? !(error instanceof UnreadableValueError) : END_OF_CONNECTION.test(state);
}

function adviceFor(error: unknown): string {
  if (sqlStateOf(error) === DISK_FULL || (error instanceof Error && error.message.includes(NO_SPACE)))
    return "The database's disk is full. Free some space, then repeat the request with the same Idempotency-Key.";
  const fault = isReadOnly(error) ? 'is read-only, as during a failover' : 'did not answer';
  return `The database ${fault}. Repeat the request, with the same Idempotency-Key if it is a write.`;
}

/** An error that is no fault of the request becomes `unavailable`, which a caller may retry. */
export function classify<Fault>(error: Fault): Fault | Refusal {
  if (error instanceof UnreadableValueError) return error;
  const state = sqlStateOf(error);
  if (state !== undefined && !PASSING_FAULT.test(state)) return error;
  return Object.assign(new Refusal('unavailable', adviceFor(error)), { cause: error });
}
