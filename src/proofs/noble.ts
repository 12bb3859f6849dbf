import { hashes, verify } from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { fromBase64, type Hash, type Primitives, toBase64 } from './primitives.js';

hashes.sha512 = sha512;

const bytesOf = (hash: Hash): Uint8Array => fromBase64(hash) ?? new Uint8Array();

/** The primitives for browsers. A page on a classroom's plain HTTP has no `crypto.subtle`. */
export const NOBLE: Primitives = {
  sha256,
  verifyEd25519: (publicKey, message, signature) => verify(signature, message, publicKey, { zip215: false }),
  leaf: (eventHash) => toBase64(sha256(concatBytes(Uint8Array.of(0), hexToBytes(eventHash)))),
  parent: (left, right) => toBase64(sha256(concatBytes(Uint8Array.of(1), bytesOf(left), bytesOf(right)))),
};
