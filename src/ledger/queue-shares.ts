import { LIMITS } from '../rules/limits.js';
import { Refusal } from '../rules/refusal.js';
import type { Envelope } from './submission.js';

/** Keeps a player, with however many keys, from filling the league's queue. A key that plays for everybody may. */
export class QueueShares {
  private readonly waiting = new Map<string, number>();

  /** Throws if the player has no room for one more command. Otherwise `leave` must follow. */
  enter({ league, playerId }: Envelope): void {
    if (playerId === undefined) return;
    const player = `${league} ${playerId}`;
    const count = this.waiting.get(player) ?? 0;
    if (count >= LIMITS.waitingCommandsPerPlayer) {
      throw new Refusal(
        'rate-limited',
        `A player may have ${LIMITS.waitingCommandsPerPlayer} commands waiting. Send more once they are answered.`,
      );
    }
    this.waiting.set(player, count + 1);
  }

  leave({ league, playerId }: Envelope): void {
    if (playerId === undefined) return;
    const player = `${league} ${playerId}`;
    const count = this.waiting.get(player) ?? 0;
    if (count > 1) this.waiting.set(player, count - 1);
    else this.waiting.delete(player);
  }
}
