import { evolve } from '../rules/events.js';
import type { LedgerEvent } from '../rules/rulebook.js';
import type { Game, LeagueState, Player } from '../rules/state.js';
import { stampOf } from './journal.js';

const ANYBODY = { bids: [], played: 0, won: 0, lost: 0, tied: 0, points: 0 } as Partial<Player> as Player;

/** One game, from its own events alone. They do not say what a seat had in all when its points did not move. */
export function gameFrom(events: readonly LedgerEvent[]): Game | undefined {
  let game: Game | undefined;
  const state: Pick<LeagueState, 'games' | 'players'> = {
    games: { get: () => game, set: (_id, next) => (game = next) },
    players: { get: () => ANYBODY, set: () => undefined },
  };
  for (const event of events) evolve(state as LeagueState, event, stampOf(event));
  return game;
}
