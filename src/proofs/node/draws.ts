import { createHmac } from 'node:crypto';
import type { Draw } from '../../domain/games/game-definition.js';
import { type Game, isAgainstComputer } from '../../domain/state.js';
import { canonicalJson } from '../canonical-json.js';
import { sha256 } from './hashes.js';

/** In hex, which Node gives a quarter sooner than a buffer. */
function hmac(key: Uint8Array, text: string): string {
  return createHmac('sha256', key).update(text).digest('hex');
}

export function commitmentOf(seed: string): string {
  return sha256(Buffer.from(seed, 'hex'));
}

/** Numbers at the top of the range are drawn again, because they would favour the low results. */
export function draw(key: Uint8Array, label: string, n: number): number {
  if (!Number.isInteger(n) || n < 1 || n > 2 ** 32)
    throw new RangeError(`A draw needs a whole n from 1 to 2^32, not ${n}.`);
  const limit = 2 ** 32 - (2 ** 32 % n);
  for (let counter = 0; ; counter++) {
    const x = parseInt(hmac(key, `${label}:${counter}`).slice(0, 8), 16);
    if (x < limit) return x % n;
  }
}

/** Between players the seats' nonces go into the key, so that the service cannot pick the deal. */
export function drawsOf(game: Pick<Game, 'capacity' | 'seats'>, seed: string): Draw {
  let key: Buffer = Buffer.from(seed, 'hex');
  if (!isAgainstComputer(game)) {
    const nonces = canonicalJson(game.seats.map(({ nonce = '' }) => nonce));
    key = Buffer.from(hmac(key, nonces), 'hex');
  }
  // Each guess draws the same code again.
  const drawn = new Map<string, number>();
  return (label, n) => {
    const asked = `${n} ${label}`;
    const number = drawn.get(asked) ?? draw(key, label, n);
    drawn.set(asked, number);
    return number;
  };
}
