import type { Sql } from '../../database/sql.js';
import { invalidField, Refusal } from '../../domain/refusal.js';
import { findEvents } from '../../event-store/log.js';
import type { OpenLeague } from '../../http/caller.js';
import { Pattern } from '../../http/fields.js';
import { ZERO_HASH } from '../../proofs/node/hashes.js';

export function HashAtAfter(): PropertyDecorator {
  return Pattern(/^[0-9a-fA-F]{64}$/, '64 hex digits', {
    description:
      'The hash at `after`. If the log has another there, or ends before it, the answer is `history-changed`.',
    optional: true,
  });
}

/** Keeps a reader from going on in another history than the one that it began in. */
export async function checkSameHistory(
  sql: Sql,
  league: OpenLeague,
  { after, hash }: { after?: number; hash?: string },
): Promise<void> {
  if (hash === undefined) return;
  if (after === undefined) throw invalidField('hash', 'hash is the hash at after. Give after too.');
  const stored =
    after === league.position
      ? league
      : (await findEvents(sql, league, { after: after - 1, upTo: after, limit: 1 })).at(0);
  if ((after === 0 ? ZERO_HASH : stored?.hash) === hash.toLowerCase()) return;
  const found = stored
    ? `has another event at position ${after}`
    : `ends at ${league.position}, before position ${after}`;
  throw new Refusal(
    'history-changed',
    `The log ${found}. It was restored or rewritten: keep your receipts, and tell an auditor.`,
  );
}
