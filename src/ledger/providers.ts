import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { drawsOf } from '../formats/draws.js';
import type { Draw } from '../rules/commands.js';
import type { Game } from '../rules/state.js';

// Tests replace these two. No setting or route can.

@Injectable()
export class Clock {
  nowMs(): number {
    return Date.now();
  }
}

@Injectable()
export class Dealer {
  newSeed(): string {
    return randomBytes(32).toString('hex');
  }

  drawsOf(game: Game, seed: string): Draw {
    return drawsOf(game, seed);
  }
}
