import type { Database } from '../../database/database.js';
import type { Sql } from '../../database/sql.js';
import type { Receipt } from '../../domain/event.js';
import { Refusal } from '../../domain/refusal.js';
import { keyOf } from '../../domain/rights.js';
import type { CheckpointSigner } from '../checkpoint-signer.js';
import { IdempotencyRow } from '../entities.js';
import type { Head } from '../heads.js';
import {
  type CommandContext,
  type Idempotency,
  JsonResponse,
  type StoredAnswer,
  type Submission,
} from '../submission.js';
import type { Batch } from './batch.js';

/** With `form`, an answer in a `StoredForm`, and `about` names the players whose erasure must blank the request's digest. */
interface Stored {
  about?: string[];
  form?: string;
  kept?: unknown;
  /** `size` is that of the tree in which it was first signed, if that went on past it. */
  receipt: Receipt & { size?: number };
}

/** A command that succeeded, now or earlier. A new one's answer is filled in once every command has been applied. */
interface Success {
  request?: string;
  stored: string;
  /** Signs the receipt of a new one. */
  first?: () => string;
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

export function idempotencyKeys(contexts: readonly CommandContext[]): string[] {
  return contexts.flatMap(({ idempotency }) => idempotency?.key ?? []);
}

export function storedAnswers(
  database: Database,
  sql: Sql,
  leagueId: number,
  contexts: readonly CommandContext[],
): Promise<StoredAnswer[]> {
  const wanted = idempotencyKeys(contexts).map((key) => ({ key }));
  return database.table(IdempotencyRow).find(sql, { leagueId }, wanted);
}

/** Copying the body to add a field takes longer than writing it. */
function withReceipt(bodyJson: string, receiptJson: string): string {
  const fields = bodyJson.slice(1, -1);
  return `{${fields}${fields && ','}"receipt":${receiptJson}}`;
}

export function answerJson(body: object, receiptJson: string): string {
  return withReceipt(JSON.stringify(body), receiptJson);
}

/** A stored answer as it is to be sent again. */
export async function repeated(
  stored: JsonResponse,
  { storedAs }: Pick<Submission, 'storedAs'>,
  league: Head,
  checkpoints: CheckpointSigner,
): Promise<JsonResponse> {
  const { receipt, about, ...rest } = JSON.parse(stored.json) as Stored;
  if (rest.form !== undefined && rest.form !== storedAs?.form) throw keyReused();
  const body = rest.form === undefined ? rest : await storedAs?.fill(rest.kept, league, receipt);
  return new JsonResponse(
    answerJson(body ?? {}, JSON.stringify(await checkpoints.signed(league, receipt, receipt.size))),
    true,
  );
}

export function storedJson(
  { head }: Batch,
  { storedAs, context }: Pick<Submission, 'storedAs' | 'context'>,
  body: object,
  { position, hash }: Receipt,
  about: string[] = [],
): string {
  const named = [...(storedAs ? about : []), ...(context.about ?? [])];
  const kept = storedAs ? { form: storedAs.form, kept: storedAs.keep(body) } : body;
  return answerJson(
    named.length > 0 ? { about: named, ...kept } : kept,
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
  const { context, shownOnce } = submission;
  const body = (await submission.answer?.(applied)) ?? {};
  const { receipt } = applied;
  const bodyJson = JSON.stringify(shownOnce ? { ...body, ...shownOnce } : body);
  success.first = () => withReceipt(bodyJson, batch.signing.receiptJson(receipt));
  if (!context.idempotency) return;
  success.stored = storedJson(batch, submission, body, receipt, about);
  batch.remember(context.idempotency, success.stored);
}

/**
 * Applies each in turn. A refusal or a throw in the rules fails that one alone. It gives the function that signs their
 * answers. That never throws, so it can run while the database writes.
 */
export async function decideAll(
  batch: Batch,
  submissions: readonly Submission[],
  stored: readonly StoredAnswer[],
): Promise<() => PromiseSettledResult<JsonResponse>[]> {
  const successes = new Map<string | undefined, Success>(
    stored.map(({ key, request, answer }) => [key, { request, stored: answer }]),
  );
  const finishing: Promise<void>[] = [];

  const decideOne = (submission: Submission): (() => JsonResponse) => {
    const { actor, idempotency } = submission.context;
    const earlier = idempotency && successes.get(idempotency.key);
    if (earlier ?? submission.revise) keyOf(batch.cache.state, actor);
    if (earlier) {
      checkSameRequest(earlier.request, idempotency);
      return () => new JsonResponse(earlier.stored, true);
    }
    const revised = batch.revised(submission);
    const about = batch.apply(revised);
    const success: Success = { request: idempotency?.request, stored: '' };
    if (idempotency) successes.set(idempotency.key, success);
    finishing.push(finish(batch, revised, success, about));
    return () => new JsonResponse(success.first?.() ?? '');
  };
  const decided = submissions.map((submission) => settled(() => decideOne(submission)));

  for (const finished of await Promise.allSettled(finishing))
    if (finished.status === 'rejected') throw finished.reason;
  return () => decided.map((each) => (each.status === 'fulfilled' ? settled(each.value) : each));
}

function settled<T>(work: () => T): PromiseSettledResult<T> {
  try {
    return { status: 'fulfilled', value: work() };
  } catch (reason) {
    return { status: 'rejected', reason };
  }
}
