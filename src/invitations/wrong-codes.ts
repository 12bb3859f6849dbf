import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../rules/refusal.js';

const MOST_WRONG_CODES = 200;
const WINDOW_MS = 10 * 60_000;
const KNOWN_MS = 24 * 60 * 60_000;

/**
 * Limits guessing by address. A class shares one, so its typing errors fit well within the limit, and a code that the
 * address has made or used still works once a classmate has used the limit up.
 */
@Injectable()
export class WrongCodes {
  private readonly wrong = new LRUCache<string, Set<string>>({ max: 10_000, ttl: WINDOW_MS });
  private readonly known = new LRUCache<string, true>({ max: 50_000, ttl: KNOWN_MS });

  /** A code counts as wrong until it is found right, so that guesses sent at once cannot slip past. */
  admit(address: string, hash: string): void {
    if (this.known.has(`${address} ${hash}`)) return;
    const tried = this.wrong.get(address) ?? new Set();
    if (tried.size === 0) this.wrong.set(address, tried);
    if (tried.size >= MOST_WRONG_CODES && !tried.has(hash))
      throw new Refusal(
        'rate-limited',
        'Too many wrong codes have come from this address. Try again in ten minutes.',
      );
    tried.add(hash);
  }

  noteRight(address: string, hash: string): void {
    this.known.set(`${address} ${hash}`, true);
    this.wrong.get(address)?.delete(hash);
  }
}
