import type { RowOf } from '../database/table.js';
import type { Receipt } from '../rules/events.js';
import { Refusal } from '../rules/refusal.js';
import { keyOf } from '../rules/rights.js';
import type { Batch } from './batch.js';
import type { IdempotencyRow } from './entities.js';
import { Answer, type Idempotency, type Later, type Origin, type Submission } from './submission.js';

export interface Request {
  origin: Origin;
  submission: Submission;
}

export type Verdict = Answer | { error: unknown };
export type StoredAnswer = Pick<RowOf<IdempotencyRow>, 'key' | 'request' | 'answer'>;

/** A command that succeeded, now or earlier. Its JSON is filled in once every command has been applied. */
interface Success {
  request?: string;
  json: string;
}

interface Unfinished {
  success: Success;
  body: object | Later<object>;
  receipt: Receipt;
  idempotency?: Idempotency;
}

/** An erasure puts this in place of the digest of a request that may have held the name. */
export const BLANK_REQUEST = '0'.repeat(32);

export function checkSameRequest(first: string | undefined, { request }: Idempotency): void {
  if (first === request || first === BLANK_REQUEST) return;
  throw new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key came with another request. Use a new key.',
  );
}

export function answerJson(body: object, receipt: Receipt): string {
  return JSON.stringify(Object.assign({}, body, { receipt }));
}

/** Applies each request in turn. A refusal or a throw fails that request alone. */
export async function decideAll(
  batch: Batch,
  requests: readonly Request[],
  stored: readonly StoredAnswer[],
): Promise<Verdict[]> {
  const successes = new Map<string, Success>(
    stored.map(({ key, request, answer }) => [key, { request, json: answer }]),
  );
  const unfinished: Unfinished[] = [];

  const decideOne = ({ origin, submission }: Request): (() => Verdict) => {
    const { actor, idempotency } = origin;
    const first =
      idempotency && (successes.get(idempotency.key) ?? successes.get(idempotency.formerKey ?? ''));
    try {
      if (first) {
        keyOf(batch.cache.state, actor);
        checkSameRequest(first.request, idempotency);
        return () => new Answer(first.json, true);
      }
      batch.apply(origin, submission);
    } catch (error) {
      return () => ({ error });
    }
    const success = { request: idempotency?.request, json: '' };
    if (idempotency) successes.set(idempotency.key, success);
    unfinished.push({
      success,
      body: submission.answer?.(batch.outcome) ?? {},
      receipt: batch.receipt,
      idempotency,
    });
    const { shownOnce } = submission;
    return () =>
      new Answer(shownOnce ? JSON.stringify({ ...JSON.parse(success.json), ...shownOnce }) : success.json);
  };
  const verdicts = requests.map(decideOne);

  const views = { sql: batch.sql, scope: batch.head };
  for (const { success, body, receipt, idempotency } of unfinished) {
    success.json = answerJson(
      typeof body === 'function' ? await (body as Later<object>)(views) : body,
      receipt,
    );
    if (idempotency) batch.remember(idempotency, success.json);
  }
  return verdicts.map((verdict) => verdict());
}
