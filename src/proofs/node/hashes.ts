import { hash } from 'node:crypto';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { canonicalJson as json } from '../canonical-json.js';

export const ZERO_HASH = '0'.repeat(64);

const HASH_BYTES = 32;
const MOST_BYTES_A_CHARACTER = 3;
const scratch = Buffer.alloc(16 * 1024);

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** SHA-256 of the previous hash followed by the canonical JSON of the event without its own. */
export function eventHash(previousHash: string, event: Omit<LedgerEvent, 'hash'>): string {
  const { actor, at, commandEnd, data, league, position, type, version } = event;
  const text =
    `{"actor":${json(actor)},"at":${json(at)},"commandEnd":${json(commandEnd)},"data":${json(data)},` +
    `"league":${json(league)},"position":${json(position)},"type":${json(type)},"version":${json(version)}}`;
  const mostBytes = HASH_BYTES + text.length * MOST_BYTES_A_CHARACTER;
  const bytes = mostBytes > scratch.length ? Buffer.alloc(mostBytes) : scratch;
  bytes.write(previousHash, 'hex');
  return sha256(bytes.subarray(0, HASH_BYTES + bytes.write(text, HASH_BYTES)));
}
