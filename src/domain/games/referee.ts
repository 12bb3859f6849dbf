import { isSameJson, type JsonObject } from '../fields.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import type { Game, LoggedMove, MadeMove, Result, Seat } from '../state.js';
import { type Draw, GameFailure, type Match, refuse, type Rules, type Turn } from './game-definition.js';
import { jsonFault } from './game-json.js';
import type { GameSet } from './game-set.js';
import { type Finish, isPlacing, resultsByForfeit, seatResults } from './results.js';

/** The state after a move is kept for a game's last few moves, and for each milestone. */
const states = new WeakMap<MadeMove, unknown>();
export const MOVES_TO_A_MILESTONE = 250;
const LAST_FEW = 3;

const unsealedMoves = new WeakMap<MadeMove, JsonObject>();

/** A move is tried before it is logged. This has the last one of each game, by its seats, so that it is played once. */
const tried = new WeakMap<readonly Seat[], MadeMove>();

function isSameMove(one: MadeMove, other: MadeMove): boolean {
  return (['previous', 'seat', 'round', 'move', 'sealed', 'outcome'] as const).every(
    (field) => one[field] === other[field],
  );
}

function keepState(made: MadeMove, state: unknown): void {
  states.set(made, state);
  let old: MadeMove | undefined = made;
  for (let back = 0; back < LAST_FEW; back++) old = old?.previous;
  if (old && old.number % MOVES_TO_A_MILESTONE !== 0) states.delete(old);
}

const NO_SEED: Draw = () => {
  throw new Error('This needs the seed.');
};

export function rulesOf(games: GameSet, game: Pick<Game, 'kind' | 'rules'>): Rules {
  const rules = games.find(game);
  if (rules) return rules;
  const missing = `This service does not have version ${game.rules} of the game ${game.kind}`;
  throw new Refusal('rules-missing', `${missing}. Its operator must load it with --games.`);
}

/** Puts the ledger's questions about one game, as it stands, to that game's definition. */
export class Referee {
  constructor(
    readonly rules: Rules,
    private readonly game: Game,
    private readonly draw = NO_SEED,
  ) {}

  get state(): unknown {
    return this.afterForfeits(this.playThrough(), this.game.lastMove, this.game.seats);
  }

  /** Plays the moves that have not been played yet, and gives the state after the last. */
  playThrough(): unknown {
    const unplayed = [];
    let known = this.game.lastMove;
    for (; known && !states.has(known); known = known.previous) unplayed.push(known);
    let state = known ? states.get(known) : this.setUp();
    for (let made = unplayed.pop(); made; made = unplayed.pop()) {
      state = this.after(state, made);
      keepState(made, state);
      if (unplayed.length >= LAST_FEW) this.rules.mayPause?.(() => this.playThrough());
    }
    return state;
  }

  /** One of the game's moves, unsealed. Nothing, if it is sealed and has not been played through. */
  static moveOf(made: MadeMove): JsonObject | undefined {
    return made.move ?? unsealedMoves.get(made);
  }

  deal(): JsonObject {
    return this.rules.events?.deal?.(this.match('deal'), this.game.queued) ?? {};
  }

  legalMoves(seat: number): JsonObject[] | undefined {
    return this.rules.legalMoves?.(this.state, this.turn('legalMoves', seat));
  }

  /** Throws a `Refusal` unless the seat may make this move. */
  check(seat: number, move: JsonObject): void {
    this.rules.check?.(this.state, move, this.turn('check', seat));
    if (this.legalMoves(seat)?.some((legal) => isSameJson(legal, move)) === false) {
      throw refuse(`That is not a legal move of ${this.rules.title} now. The game's legalMoves lists them.`);
    }
  }

  outcome(seat: number, move: JsonObject): JsonObject | undefined {
    return this.rules.chance?.(this.state, move, this.turn('chance', seat));
  }

  /** Checks a move, and gives what the log is to say of it. A replay has only the number of a sealed one. */
  log(seat: number, given: LoggedMove): LoggedMove {
    const number = this.moveCount + 1;
    const move =
      given.move ?? this.unsealed(this.state, { ...this.game, number, seat, sealed: given.sealed });
    const fault = jsonFault(move, LIMITS.moveCharacters);
    if (fault !== undefined) throw refuse(`A move must be ${fault}.`);
    this.check(seat, move);
    const outcome = this.outcome(seat, move);
    if (!this.rules.sealed) return { move, sealed: undefined, outcome };
    const index = this.legalMoves(seat)?.findIndex((legal) => isSameJson(legal, move)) ?? 0;
    return { move: undefined, sealed: (index + this.pad(number)) % LIMITS.legalMoves, outcome };
  }

  /** What the game says of each seat, once it is over. A game that will not end is a tie. */
  finishes(): Finish[] | undefined {
    const { game, rules } = this;
    const given = rules.results(this.state, this.match('results'));
    const byForfeit = rules.forfeit && resultsByForfeit(game);
    if (byForfeit && !given) return game.seats.map(() => ({ place: 1, score: 0 }));
    if (byForfeit && !isPlacing(given?.[0])) return byForfeit;
    return given ?? (this.moveCount < LIMITS.movesInAGame ? undefined : game.seats.map(() => 'tie'));
  }

  /** A seat that has forfeited loses, whatever the game says. */
  results(): Result[] | undefined {
    const finishes = this.finishes();
    return finishes && seatResults(this.game, finishes).map(({ result }) => result);
  }

  /** The seats that may move: the next one round the table unless the game says otherwise, and none once it is over. */
  toMove(): number[] {
    if (this.finishes()) return [];
    const named = this.rules.toMove?.(this.state, this.match('toMove')) ?? this.game.toMove;
    const toMove = this.game.seats.flatMap(({ forfeited }, seat) =>
      named.includes(seat) && !forfeited ? seat : [],
    );
    if (toMove.length > 0) return toMove;
    throw new GameFailure(
      `The game ${this.rules.kind} is not over, but its toMove names no seat that still plays.`,
    );
  }

  view(seat: number | undefined): unknown {
    const isOver = this.game.seed !== undefined;
    return this.rules.view(this.state, Object.assign(this.match('view'), { seat, isOver }));
  }

  private get moveCount(): number {
    return this.game.lastMove?.number ?? 0;
  }

  private setUp(): unknown {
    const seats = this.game.seats.map(({ playerId }) => ({ playerId }));
    return this.rules.setup(this.match('setup', { number: 0, seats, round: 1 }), this.game.deal);
  }

  private after(last: unknown, made: MadeMove): unknown {
    const twin = tried.get(made.seats);
    if (twin && states.has(twin) && isSameMove(twin, made)) {
      const move = unsealedMoves.get(twin);
      if (move) unsealedMoves.set(made, move);
      return states.get(twin);
    }
    const before = this.afterForfeits(last, made.previous, made.seats);
    const move = made.move ?? this.unsealed(before, made);
    if (!made.move) unsealedMoves.set(made, move);
    const turn = Object.assign(this.turn('play', made.seat, made), { outcome: made.outcome ?? {} });
    const state = this.rules.play(before, move, turn);
    tried.set(made.seats, made);
    return state;
  }

  /** Tells the game, in their order, of the seats that have forfeited since that move. */
  private afterForfeits(state: unknown, since: MadeMove | undefined, seats: readonly Seat[]): unknown {
    if (!this.rules.forfeit) return state;
    const [number, round] = [(since?.number ?? 0) + 1, since?.round ?? 1];
    for (let nth = (since?.seats.filter(({ forfeited }) => forfeited).length ?? 0) + 1; ; nth++) {
      const seat = seats.findIndex(({ forfeitNumber }) => forfeitNumber === nth);
      if (seat < 0) return state;
      const then = seats.map((each) =>
        (each.forfeitNumber ?? 0) > nth ? { playerId: each.playerId } : each,
      );
      state = this.rules.forfeit(state, this.turn(`forfeit${nth}`, seat, { number, round, seats: then }));
    }
  }

  private pad(moveNumber: number): number {
    return this.draw(`seal:${moveNumber}`, LIMITS.legalMoves);
  }

  private unsealed(state: unknown, made: MadeMove): JsonObject {
    const index = (LIMITS.legalMoves + (made.sealed ?? NaN) - this.pad(made.number)) % LIMITS.legalMoves;
    const move = this.rules.legalMoves?.(state, this.turn('legalMoves', made.seat, made))[index];
    if (!move) throw refuse('The sealed move is none of the legal ones.');
    return move;
  }

  private turn(asker: string, seat: number, moment?: Moment): Turn {
    return Object.assign(this.match(asker, moment), { seat });
  }

  /** Each function gets random numbers of its own for each move, so that asking it twice changes nothing. */
  private match(asker: string, moment?: Moment): Match {
    const { game, draw } = this;
    const { seats, round } = moment ?? game;
    const number = moment?.number ?? this.moveCount + 1;
    let drawn = 0;
    return {
      seats: game.capacity,
      bid: game.bid,
      terms: game.terms ?? {},
      forfeited: seats.map(({ forfeited = false }) => forfeited),
      round,
      random: (n) => draw(`random:${number}:${asker}:${drawn++}`, n),
      draw,
    };
  }
}

/** A game as it stood just before the move of this number. */
type Moment = Pick<MadeMove, 'number' | 'seats' | 'round'>;
