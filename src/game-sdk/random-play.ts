import type { Context } from '../domain/command.js';
import { decide } from '../domain/commands.js';
import type { JsonObject } from '../domain/fields.js';
import type { Rules } from '../domain/games/game-definition.js';
import { GameSet } from '../domain/games/game-set.js';
import { Referee } from '../domain/games/referee.js';
import { LIMITS } from '../domain/limits.js';
import { Refusal } from '../domain/refusal.js';
import type { Command } from '../domain/rulebook.js';
import { type Game, gameOf, isOpen } from '../domain/state.js';
import { TrackedState } from '../domain/tracked-state.js';
import { commitmentOf, draw, drawsOf } from '../proofs/node/draws.js';
import { sha256 } from '../proofs/node/hashes.js';
import { withinTime } from '../verifier/module-limits.js';

const GAME_ID = 'game';
const TRIES_FOR_A_MOVE = 1_000;
/** In every fourth game that can go on without a seat, one turn in ten is a resignation. */
const [GAMES_TO_A_RESIGNING_ONE, TURNS_TO_A_RESIGNATION] = [4, 10];

/** Proposes a move from what the seat sees. If the game refuses it, it is asked again. */
export type RandomMove = (view: never, turn: { seat: number; random: (n: number) => number }) => JsonObject;

export interface PlayOptions {
  seed: string;
  terms?: JsonObject;
  randomMove?: RandomMove;
}

/** One game in a league of its own, played by chance through the rules that the service runs. */
export class RandomPlay {
  readonly seats: number;
  /** An entry with no `move` is a resignation. */
  readonly moves: { seat: number; move?: JsonObject }[] = [];
  private readonly state = new TrackedState('all');
  private readonly context: Context;
  private readonly seed: string;
  private readonly playersKey: Buffer;
  private picks = 0;

  constructor(
    private readonly rules: Rules,
    readonly number: number,
    private readonly options: PlayOptions,
    /** Whether the game is held to the service's limit of time. */
    private readonly isTimed = false,
  ) {
    const seed = (this.seed = sha256(`${options.seed}:${number}`));
    this.playersKey = Buffer.from(sha256(seed), 'hex');
    this.seats = rules.seats.min + ((number - 1) % (rules.seats.max - rules.seats.min + 1));
    const chance: Context['chance'] = (game, fields) => this.timed(() => fields(drawsOf(game, seed)));
    this.context = { actor: 'admin', nowMs: 0, games: new GameSet([], [rules]), chance, seedOf: () => seed };
  }

  /** All that the game says, as it begins and after each move. */
  *steps(): Generator<object, void> {
    this.open();
    const mayResign = this.seats > 2 && this.random(GAMES_TO_A_RESIGNING_ONE) === 0;
    yield this.timed(() => this.everythingShown());
    while (isOpen(this.game)) {
      const { toMove } = this.game;
      const seat = toMove[this.random(toMove.length)] ?? 0;
      if (mayResign && this.random(TURNS_TO_A_RESIGNATION) === 0) this.resign(this.random(this.seats));
      else this.move(seat);
      yield this.timed(() => this.everythingShown());
    }
  }

  private get game(): Game {
    return gameOf(this.state, GAME_ID);
  }

  private get referee(): Referee {
    return new Referee(this.rules, this.game, drawsOf(this.game, this.seed));
  }

  private readonly random = (n: number): number => draw(this.playersKey, String(this.picks++), n);

  private timed<T>(work: () => T): T {
    return this.isTimed ? withinTime(this.rules, LIMITS.moveMs, work) : work();
  }

  private give(command: Command): void {
    for (const event of decide(this.state, command, this.context)) {
      this.state.apply(event, { position: this.state.position + 1, atMs: 0, actor: 'admin' });
    }
    this.state.takeChanges();
  }

  private open(): void {
    const [opener = '', ...others] = Array.from({ length: this.seats }, (_, seat) => String(seat));
    this.give({ type: 'CreateLeague', settings: {} });
    for (const playerId of [opener, ...others]) this.give({ type: 'AddPlayer', playerId, nameDigest: '' });
    const offer = { kind: this.rules.kind, bid: 10, debug: false, terms: this.options.terms };
    const seats = this.seats > 1 ? this.seats : undefined;
    this.give({
      type: 'PlaceBid',
      gameId: GAME_ID,
      playerId: opener,
      commitment: commitmentOf(this.seed),
      seats,
      ...offer,
    });
    for (const playerId of others) this.give({ type: 'JoinGame', gameId: GAME_ID, playerId });
  }

  private resign(seat: number): void {
    if (this.game.seats[seat]?.forfeited) return;
    this.moves.push({ seat });
    this.give({ type: 'Resign', gameId: GAME_ID, playerId: String(seat) });
  }

  private move(seat: number): void {
    const move = this.chosenMove(seat);
    this.moves.push({ seat, move });
    this.give({ type: 'MakeMove', gameId: GAME_ID, playerId: String(seat), move });
  }

  private chosenMove(seat: number): JsonObject {
    const { referee, random } = this;
    const legal = referee.legalMoves(seat);
    if (legal) {
      const move = legal.length > 0 && legal[random(legal.length)];
      if (move) return move;
      throw new Refusal(
        'illegal-move',
        `Seat ${seat} is to move, and has no legal move. Give it one, such as a pass.`,
      );
    }
    for (let tries = 1; ; tries++) {
      const move = this.options.randomMove?.(referee.view(seat) as never, { seat, random }) ?? {};
      try {
        this.timed(() => referee.check(seat, move));
        return move;
      } catch (error) {
        if (!(error instanceof Refusal) || tries === TRIES_FOR_A_MOVE) throw error;
      }
    }
  }

  private everythingShown(): object {
    const { game, referee, rules } = this;
    const [move, outcome] = [this.moves.at(-1)?.move, game.lastMove?.outcome];
    return {
      state: referee.state,
      secret: rules.secret?.(drawsOf(game, this.seed)),
      move,
      outcome,
      describe: move && rules.describe?.(move, outcome ?? {}),
      toMove: game.toMove,
      results: game.seats.map(({ result, place, score }) => ({ result, place, score })),
      legalMoves: game.toMove.map((seat) => referee.legalMoves(seat)),
      view: [undefined, ...game.seats.keys()].map((seat) => referee.view(seat)),
    };
  }
}
