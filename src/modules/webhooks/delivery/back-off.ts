import type { Status, WebhookRow } from '../webhook-rows.js';
import type { Failure } from './courier.js';

const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 60 * 60_000;
const PATIENCE_MS = 3 * 24 * 60 * 60_000;
/** So that webhooks which failed together do not all come back together. */
const JITTER = 0.2;

/** How a webhook's tries stand. */
export type Health = Pick<WebhookRow, 'status' | 'lastError' | 'failures' | 'failingSince' | 'due'>;

export function healthy(nowMs: number): Health {
  return {
    status: 'active',
    lastError: null,
    failures: 0,
    failingSince: null,
    due: new Date(nowMs).toISOString(),
  };
}

export function afterFailure(before: Health, { reason, isGone }: Failure, nowMs: number): Health {
  const failingSince = before.failingSince ?? new Date(nowMs).toISOString();
  const status: Status =
    isGone === true || nowMs - Date.parse(failingSince) >= PATIENCE_MS ? 'paused' : 'failing';
  const pauseMs =
    Math.min(FIRST_PAUSE_MS * 2 ** before.failures, LONGEST_PAUSE_MS) * (1 - JITTER * Math.random());
  const due = new Date(nowMs + pauseMs).toISOString();
  return { status, lastError: reason, failures: before.failures + 1, failingSince, due };
}
