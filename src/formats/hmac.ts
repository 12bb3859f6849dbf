import { createHmac, hash } from 'node:crypto';

const BLOCK_BYTES = 64;
const HASH_BYTES = 32;
const LONGEST_QUICK_TEXT = 64;
const scratch = Buffer.alloc(BLOCK_BYTES + 3 * LONGEST_QUICK_TEXT);

function padWith(key: Uint8Array, pad: number): void {
  for (let at = 0; at < BLOCK_BYTES; at++) scratch[at] = (at < key.length ? (key[at] ?? 0) : 0) ^ pad;
}

/** HMAC-SHA-256. For a short text, its two hashes take less time than `createHmac` takes to set up. */
export function hmacHex(key: Uint8Array, text: string): string {
  if (key.length > BLOCK_BYTES || text.length > LONGEST_QUICK_TEXT) {
    return createHmac('sha256', key).update(text).digest('hex');
  }
  padWith(key, 0x36);
  const inner = hash('sha256', scratch.subarray(0, BLOCK_BYTES + scratch.write(text, BLOCK_BYTES)), 'binary');
  padWith(key, 0x5c);
  scratch.write(inner, BLOCK_BYTES, 'binary');
  return hash('sha256', scratch.subarray(0, BLOCK_BYTES + HASH_BYTES));
}
