import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { drawsOf } from '../chain/draws.js';
import type { Draw } from '../rules/game-definition.js';
import { type Game, isAgainstComputer } from '../rules/state.js';

const RECENT_GAMES = 500;

// Tests replace these two. No setting or route can.

@Injectable()
export class Clock {
  nowMs(): number {
    return Date.now();
  }
}

@Injectable()
export class Dealer {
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
