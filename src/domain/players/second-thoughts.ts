// Some things cost a player nothing and can be done again at once, such as opening a game and cancelling it. Each one
// lengthens a log that is kept for good, so a player has a stock of such second thoughts, which refills with time.
import type { Context } from '../command.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { changePlayer, type LeagueState, type Player, playerOf } from '../state.js';
import { counted } from '../wording.js';

const REFILL_MS = LIMITS.secondThoughtSeconds * 1000;

/** A log from before the limit may hold any number, and must not lock its player out for weeks. */
const LONGEST_REFILL_MS = 2 * LIMITS.secondThoughts * REFILL_MS;

export function noteSecondThought(state: LeagueState, playerId: string, atMs: number): void {
  const { restockedMs = atMs } = playerOf(state, playerId);
  const refillMs = Math.min(Math.max(0, restockedMs - atMs) + REFILL_MS, LONGEST_REFILL_MS);
  changePlayer(state, playerId, { restockedMs: atMs + refillMs });
}

/**
 * Refuses to begin what could be taken back, so that leaving is never refused. The limit guards the store and decides
 * no result, so a replay leaves it out, as it does the rate limits.
 */
export function checkSecondThoughtsLeft({ restockedMs }: Player, { nowMs, replay }: Context): void {
  if (replay || restockedMs === undefined) return;
  const waitMs = restockedMs - nowMs - (LIMITS.secondThoughts - 1) * REFILL_MS;
  if (waitMs <= 0) return;
  throw new Refusal(
    'limit-exceeded',
    `This player has cancelled, left or changed too much in a short time. Try again in ${counted(Math.ceil(waitMs / 1000), 'second')}.`,
  );
}
