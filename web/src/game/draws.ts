import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Draw } from '../../../src/domain/games/game-definition.js';

// WebCrypto would not do: browsers withhold it from pages served over plain HTTP, as in a classroom.
const mac = (key: Uint8Array, text: string): Uint8Array => hmac(sha256, key, utf8ToBytes(text));

export function commitmentOf(seed: string): string {
  return bytesToHex(sha256(hexToBytes(seed)));
}

/** In a game between players, the seats' nonces are mixed into the seed. */
export function drawsOf(seed: string, nonces?: string[]): Draw {
  const key = nonces ? mac(hexToBytes(seed), JSON.stringify(nonces)) : hexToBytes(seed);
  return (label, n) => {
    for (let counter = 0; ; counter++) {
      const bytes = mac(key, `${label}:${counter}`);
      const x = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
      if (x < 2 ** 32 - (2 ** 32 % n)) return x % n;
    }
  };
}
