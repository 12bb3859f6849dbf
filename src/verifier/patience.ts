import { LimitPassed, type Rules } from '../domain/games/game-definition.js';
import type { GameSet } from '../domain/games/game-set.js';
import { LIMITS } from '../domain/limits.js';
import { aroundEachCall, withinTime } from './module-limits.js';

/** A replay judges games from before there were limits, so it stops only what looks endless, and then asks that module no more. */
export class Patience {
  readonly games: GameSet;
  private readonly lost = new Map<string, LimitPassed>();

  constructor(games: GameSet) {
    this.games = games.mapOwn((rules) => aroundEachCall(rules, (_hook, call) => this.with(rules, call)));
  }

  with<T>(version: Pick<Rules, 'kind' | 'rules'>, work: () => T): T {
    if (this.games.isBuiltIn(version.kind)) return work();
    const key = `${version.kind} ${version.rules}`;
    const earlier = this.lost.get(key);
    if (earlier) throw earlier;
    try {
      return withinTime(version, LIMITS.replayedMoveMs, work);
    } catch (error) {
      if (error instanceof LimitPassed) this.lost.set(key, error);
      throw error;
    }
  }
}
