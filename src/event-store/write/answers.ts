import type { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import type { Receipt } from '../rules/event.js';
import { Refusal } from '../rules/refusal.js';
import { keyOf } from '../rules/rights.js';
import type { Batch } from './batch.js';
import { IdempotencyRow } from './entities.js';
import type { Head } from './heads.js';
import type { Notary } from './notary.js';
import { Answer, type Envelope, type Idempotency, type StoredAnswer, type Submission } from './submission.js';

/** With `form`, an answer in a `StoredForm`, and `about` names the players whose erasure must blank the request's digest. */
interface Stored {
  about?: string[];
  form?: string;
  kept?: unknown;
  /** `size` is that of the tree in which it was first signed, if that went on past it. */
  receipt: Receipt & { size?: number };
}

/** A command that succeeded, now or earlier. A new one's JSON is filled in once every command has been applied. */
interface Success {
  request?: string;
  stored: string;
  first?: string;
}

/** An erasure puts this in place of the digest of a request that held a text, since guesses could be tried on it. */
export const BLANK_REQUEST = '0'.repeat(32);

function keyReused(): Refusal {
  return new Refusal(
    'idempotency-key-reused',
    'This Idempotency-Key came with another request. Use a new key.',
  );
}

export function checkSameRequest(first: string | undefined, { request }: Idempotency): void {
  if (first !== request && first !== BLANK_REQUEST) throw keyReused();
}

export function idempotencyKeys(envelopes: readonly Envelope[]): string[] {
  const keys = [];
  for (const { idempotency } of envelopes) {
    if (idempotency) keys.push(idempotency.key);
    if (idempotency?.formerKey) keys.push(idempotency.formerKey);
  }
  return keys;
}

export function storedAnswers(
  database: Database,
  sql: Sql,
  leagueId: number,
  envelopes: readonly Envelope[],
): Promise<StoredAnswer[]> {
  const wanted = idempotencyKeys(envelopes).map((key) => ({ key }));
  return database.table(IdempotencyRow).find(sql, { leagueId }, wanted);
}

export function answerJson(body: object, receiptJson: string): string {
  // Copying the body to add a field takes longer than writing it.
  const fields = JSON.stringify(body).slice(1, -1);
  return `{${fields}${fields && ','}"receipt":${receiptJson}}`;
}

/** A stored answer as it is to be sent again. */
export async function repeated(
  stored: Answer,
  { storedAs }: Pick<Submission, 'storedAs'>,
  league: Head,
  notary: Notary,
): Promise<Answer> {
  const { receipt, ...rest } = JSON.parse(stored.json) as Stored;
  if (rest.form !== undefined && rest.form !== storedAs?.form) throw keyReused();
  const body = rest.form === undefined ? rest : await storedAs?.fill(rest.kept, league, receipt);
  return new Answer(
    answerJson(body ?? {}, JSON.stringify(await notary.signed(league, receipt, receipt.size))),
    true,
  );
}

export function storedJson(
  { head }: Batch,
  { storedAs }: Pick<Submission, 'storedAs'>,
  body: object,
  { position, hash }: Receipt,
  about: string[] = [],
): string {
  const inForm = storedAs && {
    about: about.length > 0 ? about : undefined,
    form: storedAs.form,
    kept: storedAs.keep(body),
  };
  return answerJson(
    inForm ?? body,
    JSON.stringify({ position, hash, size: head.position > position ? head.position : undefined }),
  );
}

/** Call it right after the command is applied. By the end of its first `await`, the whole batch has been. */
async function finish(
  batch: Batch,
  submission: Submission,
  success: Success,
  about: string[],
): Promise<void> {
  const { applied } = batch;
  const { envelope, shownOnce } = submission;
  const body = (await submission.answer?.(applied)) ?? {};
  const { receipt } = applied;
  success.first = answerJson(
    shownOnce ? { ...body, ...shownOnce } : body,
    batch.signing.receiptJson(receipt),
  );
  if (!envelope.idempotency) return;
  success.stored = storedJson(batch, submission, body, receipt, about);
  batch.remember(envelope.idempotency, success.stored);
}

/** Applies each in turn. A refusal or a throw in the rules fails that one alone. */
export async function decideAll(
  batch: Batch,
  submissions: readonly Submission[],
  stored: readonly StoredAnswer[],
): Promise<PromiseSettledResult<Answer>[]> {
  const successes = new Map<string | undefined, Success>(
    stored.map(({ key, request, answer }) => [key, { request, stored: answer }]),
  );
  const finishing: Promise<void>[] = [];

  const decideOne = (submission: Submission): (() => Answer) => {
    const { actor, idempotency } = submission.envelope;
    const earlier = idempotency && (successes.get(idempotency.key) ?? successes.get(idempotency.formerKey));
    if (earlier) {
      keyOf(batch.cache.state, actor);
      checkSameRequest(earlier.request, idempotency);
      return () => new Answer(earlier.stored, true);
    }
    const about = batch.apply(submission);
    const success: Success = { request: idempotency?.request, stored: '' };
    if (idempotency) successes.set(idempotency.key, success);
    finishing.push(finish(batch, submission, success, about));
    return () => new Answer(success.first ?? '');
  };
  const decided = submissions.map((submission) => {
    try {
      return decideOne(submission);
    } catch (reason) {
      return { status: 'rejected', reason } as const;
    }
  });

  for (const finished of await Promise.allSettled(finishing))
    if (finished.status === 'rejected') throw finished.reason;
  return decided.map((each) => (typeof each === 'function' ? { status: 'fulfilled', value: each() } : each));
}
