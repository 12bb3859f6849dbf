import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Draw } from '../domain/games/game-definition.js';
import { type Game, isAgainstComputer } from '../domain/state.js';
import { drawsOf } from '../proofs/node/draws.js';

const RECENT_GAMES = 500;

// Tests replace these two. No setting or route can.

@Injectable()
export class Clock {
  /** If the service keeps players waiting for longer than this, their turns get the time back. */
  longestDelayMs = 1_000;

  nowMs(): number {
    return Date.now();
  }
}

@Injectable()
export class SeedSource {
  private readonly recent = new LRUCache<string, Draw>({ max: RECENT_GAMES });

  newSeed(): string {
    return randomBytes(32).toString('hex');
  }

  drawsOf(game: Game, seed: string): Draw {
    // Between players the draws depend on who is seated, and not on the seed alone.
    if (!isAgainstComputer(game)) return drawsOf(game, seed);
    let draws = this.recent.get(seed);
    if (!draws) this.recent.set(seed, (draws = drawsOf(game, seed)));
    return draws;
  }
}
