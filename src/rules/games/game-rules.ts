import type { CommandOf, Context, Draw } from '../commands.js';
import type { Result } from '../events.js';
import type { Game } from '../state.js';

/** What sets one game apart. Bids, seats, deadlines, forfeits and payment are the same for all. */
export interface GameRules<Move, Event> {
  title: string;
  /** Players meet each other: the opener chooses the seats, each gives a nonce, and a bid of 0 is a friendly. */
  betweenPlayers: boolean;
  /** Refuses terms that this game does not offer. */
  checkTerms?(bid: CommandOf<'PlaceBid'>): void;
  /** What happens as soon as every seat is taken. */
  begin?(game: Game, context: Context): Event;
  /** Judges a move by the seat whose turn it is. */
  decide(game: Game, move: Move, context: Context): Event;
  evolve(game: Game, event: Event, atMs: number): Game;
  /** The move that one of this game's events records, for a replay. */
  moveOf(event: Event): Move | undefined;
  /** Each seat's result, once the moves have ended the game. */
  results(game: Game): Result[] | undefined;
  secret?(draw: Draw): string;
}
