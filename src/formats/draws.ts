import type { Draw } from '../rules/commands.js';
import { GAMES } from '../rules/games/index.js';
import type { Game } from '../rules/state.js';
import { canonicalJson } from './canonical-json.js';
import { sha256 } from './chain.js';
import { hmacHex } from './hmac.js';

export function commitmentOf(seed: string): string {
  return sha256(Buffer.from(seed, 'hex'));
}

/** Numbers at the top of the range are drawn again, because they would favour the low results. */
export function draw(key: Uint8Array, label: string, n: number): number {
  const limit = 2 ** 32 - (2 ** 32 % n);
  for (let counter = 0; ; counter++) {
    const x = parseInt(hmacHex(key, `${label}:${counter}`).slice(0, 8), 16);
    if (x < limit) return x % n;
  }
}

/** Between players the seats' nonces go into the key, so that the service cannot pick the deal. */
export function drawsOf(game: Pick<Game, 'kind' | 'seats'>, seed: string): Draw {
  let key = Buffer.from(seed, 'hex');
  if (GAMES[game.kind].betweenPlayers) {
    const nonces = canonicalJson(game.seats.map(({ nonce = '' }) => nonce));
    key = Buffer.from(hmacHex(key, nonces), 'hex');
  }
  // Each guess draws the same code again. A label is only ever drawn with one `n`.
  const drawn = new Map<string, number>();
  return (label, n) => {
    const number = drawn.get(label) ?? draw(key, label, n);
    drawn.set(label, number);
    return number;
  };
}
