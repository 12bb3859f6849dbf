import type { NewEvent } from '../event.js';
import type { JsonObject } from '../fields.js';
import { Refusal } from '../refusal.js';
import type { MadeMove, Placing, Result } from '../state.js';

/** A fair number from 0 to n − 1, fixed by a game's seed and the label. */
export type Draw = (label: string, n: number) => number;

/** What the ledger tells a game about itself. */
export interface Match<Terms = JsonObject> {
  /** The number of seats. They are numbered from 0, in the order in which they were taken. */
  seats: number;
  bid: number;
  terms: Terms;
  forfeited: boolean[];
  /** How often the turn has gone round, counted from 1, in a game with no `toMove`. */
  round: number;
  /** A fair number from 0 to n − 1, new at each call. Nobody sees it unless the game shows it. */
  random: (n: number) => number;
  /** A fair number that is the same whenever it is asked for by this label. */
  draw: Draw;
}

/** A match, and the seat that moves or looks. */
export interface Turn<Terms = JsonObject> extends Match<Terms> {
  seat: number;
}

/**
 * What sets one game apart. Bids, seats, deadlines, forfeits and payment are the same for all. Every function must
 * give the same for the same arguments, since an audit runs it again. The state is never stored or sent.
 */
export interface GameDefinition<
  State = unknown,
  Move = JsonObject,
  Outcome = JsonObject,
  Terms = JsonObject,
> {
  /** The game's name in the log, of a-z, 0-9 and -. */
  kind: string;
  title: string;
  /** The version of these rules, from 1. A game keeps the one that it opened with. */
  rules: number;
  seats: { min: number; max: number };
  /** The opener's options, checked and with their defaults filled in. A game without it takes none. */
  terms?(given: JsonObject, opening: { bid: number; seats: number }): Terms;
  setup(match: Match<Terms>, deal?: JsonObject): State;
  /** The seats that may move now. Without it they take turns, from seat 0. */
  toMove?(state: State, match: Match<Terms>): number[];
  /** The moves that the seat may make, which are the buttons of the plain screen. Any other is refused. */
  legalMoves?(state: State, turn: Turn<Terms>): Move[];
  /** Throws `refuse(…)` for a move that is not allowed. The move is as the player sent it. */
  check?(state: State, move: JsonObject, turn: Turn<Terms>): void;
  /** What chance adds to a move in the open, such as the roll of a die. It is logged with the move. */
  chance?(state: State, move: Move, turn: Turn<Terms>): Outcome | undefined;
  /** The state after a move. */
  play(state: State, move: Move, turn: Turn<Terms> & { outcome: Outcome }): State;
  /** The state after a seat has resigned, run out of time or been removed. `results` is asked next, even if one seat is left. */
  forfeit?(state: State, turn: Turn<Terms>): State;
  /** Each seat's result, or each seat's place and score, once the game is over. */
  results(state: State, match: Match<Terms>): Result[] | Placing[] | undefined;
  /** What one seat sees, as JSON. Onlookers have no `seat`. */
  view(state: State, match: Match<Terms> & { seat?: number; isOver: boolean }): unknown;
  /** Words that follow the player's name in the history, such as "dropped a disc in column 4". */
  describe?(move: Move, outcome: Outcome): string;
  /** Keeps each move out of the log's sight until the game ends. It needs `legalMoves`. */
  sealed?: boolean;
  /** Shown once the game is over, and to organisers from the start of a debug game. */
  secret?(draw: Draw): string;
}

/** Events that a game names for itself, in place of `MoveMade`. `notationOf` puts them to use. */
export interface NamedEvents<State = unknown, Move = JsonObject, Outcome = JsonObject> {
  deal?(match: Match, queued?: true): JsonObject;
  dealEvent?(gameId: string, deal: JsonObject): NewEvent;
  moveEvent(mover: { gameId: string; playerId: string }, move: Move, outcome: Outcome): NewEvent;
  /** An entry of a Game's `moves`. */
  shownMove: (made: MadeMove, playerId: string) => JsonObject;
  /** Fields that a Game's seat has beside the usual ones. */
  shownSeat?(state: State, seat: number): JsonObject;
}

/** A definition as the ledger holds it, with the parts that only a built-in game may have. */
export interface Rules<
  State = unknown,
  Move = JsonObject,
  Outcome = JsonObject,
  Terms = JsonObject,
> extends GameDefinition<State, Move, Outcome, Terms> {
  events?: NamedEvents<State, Move, Outcome>;
  /** Words that end the sentence of `GameOpened`. */
  describeTerms?(terms?: Terms): string;
  /** Fields that a Game has beside its `terms`. */
  shownTerms?(terms?: Terms): JsonObject;
  /** Refuses terms on which a queue or a tournament may not pair players. */
  checkPairedTerms?(terms?: Terms): void;
  /** Called between the steps of long work. The service may throw to break it off, and later calls `goOn`. */
  mayPause?(goOn: () => unknown): void;
}

/** Gives a definition its types. The service checks it as it loads it. */
export function defineGame<State, Move = JsonObject, Outcome = JsonObject, Terms = JsonObject>(
  definition: GameDefinition<State, Move, Outcome, Terms>,
): GameDefinition<State, Move, Outcome, Terms> {
  return definition;
}

/** `throw refuse('That column is full.')` turns a move or terms down, and the player reads the sentence. */
export function refuse(sentence: string): Error {
  return new Refusal('illegal-move', sentence);
}

/** A game's own code threw, or gave what the ledger cannot use. Only the cause may hold the game's secrets. */
export class GameFailure extends Error {
  override readonly name = 'GameFailure';
  /** For the service's log. */
  where?: { league: string; gameId?: string };
}

/** A game's own code took too long, or gave too large a state. */
export class LimitPassed extends GameFailure {
  constructor(
    readonly limit: 'time' | 'size',
    message: string,
  ) {
    super(message);
  }
}
