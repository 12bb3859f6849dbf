import { Injectable } from '@nestjs/common';
import type { JsonObject } from '../../domain/fields.js';
import { GameFailure, type Rules } from '../../domain/games/game-definition.js';
import { MoveMade } from '../../domain/games/notation.js';
import { Referee } from '../../domain/games/referee.js';
import { movesOf } from '../../domain/games/turns.js';
import { Refusal } from '../../domain/refusal.js';
import { EVENTS } from '../../domain/rulebook.js';
import { type Game, isOpen, type MadeMove } from '../../domain/state.js';
import { GamePacer } from '../../event-store/games/game-pacer.js';
import { SeedSource } from '../../event-store/providers.js';

const MOVES_IN_A_STEP = 20;

/** A move of a game that is over. */
export interface ToldMove {
  /** A sealed move stays unknown if its game's module is missing or fails. */
  move?: JsonObject;
  /** The words of its sentence that follow the player's name. They hold no name, so an erasure can leave them. */
  phrase: string;
}

/** The sentence of the move's event, as the history has it, less the name and the full stop. */
function phraseOf(rules: Rules | undefined, { move, outcome }: MadeMove, described?: string): string {
  const mover = { gameId: '', playerId: '' };
  const { type, data } =
    rules?.events?.moveEvent(mover, move ?? {}, outcome ?? {}) ??
    MoveMade.of({ ...mover, move, outcome, toMove: [] });
  const page = { names: { '': '' }, texts: {}, phrases: described ? { 0: described } : undefined };
  return EVENTS.get(type)?.sentence(data, page, 0).slice(1, -1) ?? '';
}

/** Unseals and words the moves of games that are over, once for all their readers. */
@Injectable()
export class MoveTeller {
  /** A move is told only after all those before it. */
  private readonly kept = new WeakMap<MadeMove, ToldMove>();

  constructor(
    private readonly pacer: GamePacer,
    private readonly seedSource: SeedSource,
  ) {}

  /** Each move, oldest first, or nothing while the game is open. The `GamePacer` may break it off. */
  told(game: Game): readonly ToldMove[] {
    if (isOpen(game) || !game.lastMove) return [];
    if (!this.kept.has(game.lastMove)) {
      try {
        this.pacer.ask(game, () => this.tell(game, this.pacer.games.find(game)));
      } catch (error) {
        if (!(error instanceof GameFailure || error instanceof Refusal)) throw error;
        this.tell(game, undefined);
      }
    }
    return movesOf(game).map((made) => this.kept.get(made) ?? { phrase: '' });
  }

  private tell(game: Game, rules: Rules | undefined): void {
    if (rules?.sealed && game.seed !== undefined)
      new Referee(rules, game, this.seedSource.drawsOf(game, game.seed)).playThrough();
    const untold = movesOf(game).filter((made) => !this.kept.has(made));
    for (const [index, made] of untold.entries()) {
      const move = Referee.moveOf(made);
      const described = move && rules?.describe?.(move, made.outcome ?? {});
      this.kept.set(made, { move, phrase: phraseOf(rules, { ...made, move }, described) });
      if ((index + 1) % MOVES_IN_A_STEP === 0) rules?.mayPause?.(() => this.tell(game, rules));
    }
  }
}
