import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { LedgerEvent } from '../rules/events.js';

export const ZERO_HASH = '0'.repeat(64);

/** RFC 8785. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? 'null';
}

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** SHA-256 of the previous hash followed by the canonical JSON of the event without its own. */
export function eventHash(previousHash: string, event: Omit<LedgerEvent, 'hash'>): string {
  const json = canonicalJson({ ...event, hash: undefined });
  return sha256(Buffer.concat([Buffer.from(previousHash, 'hex'), Buffer.from(json)]));
}
