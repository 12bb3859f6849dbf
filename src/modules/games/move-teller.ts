import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../../domain/fields.js';
import { GameFailure, type Rules } from '../../domain/games/game-definition.js';
import { GameSet } from '../../domain/games/game-set.js';
import { MoveMade } from '../../domain/games/notation.js';
import { Referee } from '../../domain/games/referee.js';
import { movesOf } from '../../domain/games/turns.js';
import { LIMITS } from '../../domain/limits.js';
import { Refusal } from '../../domain/refusal.js';
import { EVENTS } from '../../domain/rulebook.js';
import { changed, type Game, isOpen, type MadeMove } from '../../domain/state.js';
import { SeedSource } from '../../event-store/providers.js';

const MOST_KEPT_MOVES = 100_000;
const SLICE_MS = 5;

/** A move of a game that is over. */
export interface ToldMove {
  /** A sealed move stays unknown if its game's module is missing or fails. */
  move?: JsonObject;
  /** The words of its sentence that follow the player's name. They hold no name, so an erasure can leave them. */
  phrase: string;
}

/** The work on one game, which any of its readers may take further. */
interface Telling {
  told: ToldMove[];
  rest: Iterator<ToldMove>;
}

/** Asks a game's own code. Once that has failed it is asked no more, since each failure may have cost its time limit. */
function untilItFails(): <Answer>(ask: () => Answer) => Answer | undefined {
  let hasFailed = false;
  return (ask) => {
    try {
      return hasFailed ? undefined : ask();
    } catch (error) {
      if (!(error instanceof GameFailure || error instanceof Refusal)) throw error;
      hasFailed = true;
      return undefined;
    }
  };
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
  private readonly kept = new LRUCache<string, Telling>({ maxSize: MOST_KEPT_MOVES });

  constructor(
    private readonly games: GameSet,
    private readonly seedSource: SeedSource,
  ) {}

  /** Each move, oldest first, or nothing while the game is open. */
  told(game: Game): readonly ToldMove[] {
    const telling = this.tellingOf(game);
    if (telling) this.goOn(telling, Infinity);
    return telling?.told ?? [];
  }

  /** As `told`, in slices between which other requests run. `told` then costs nothing. */
  async tell(game: Game): Promise<readonly ToldMove[]> {
    const telling = this.tellingOf(game);
    while (telling && !this.goOn(telling, performance.now() + SLICE_MS)) await letOthersRun();
    return telling?.told ?? [];
  }

  /** Gives whether all is told. */
  private goOn({ told, rest }: Telling, untilMs: number): boolean {
    for (let next = rest.next(); !next.done; next = rest.next()) {
      told.push(next.value);
      if (performance.now() > untilMs) return false;
    }
    return true;
  }

  private tellingOf(game: Game): Telling | undefined {
    const { id, lastMove, endedAtMs } = game;
    if (isOpen(game) || !lastMove) return undefined;
    // A restored backup can give a game another end, and so can a batch that is decided again.
    const key = `${id} ${lastMove.number} ${endedAtMs ?? ''} ${JSON.stringify([lastMove.move, lastMove.sealed])}`;
    const telling = this.kept.get(key) ?? { told: [], rest: this.eachMove(game) };
    this.kept.set(key, telling, { size: 10 + lastMove.number });
    return telling;
  }

  private *eachMove(game: Game): Generator<ToldMove> {
    const rules = this.games.find(game);
    const draw = game.seed === undefined ? undefined : this.seedSource.drawsOf(game, game.seed);
    const [unsealing, describing] = [untilItFails(), untilItFails()];
    for (const made of movesOf(game)) {
      const move =
        made.move ??
        unsealing(() => {
          if (!rules || !draw) return undefined;
          const before = changed(game, {
            lastMove: made.previous,
            seats: [...made.seats],
            round: made.round,
          });
          const pad = draw(`seal:${made.number}`, LIMITS.legalMoves);
          return new Referee(rules, before, draw).legalMoves(made.seat)?.[
            (LIMITS.legalMoves + (made.sealed ?? NaN) - pad) % LIMITS.legalMoves
          ];
        });
      const described = move && describing(() => rules?.describe?.(move, made.outcome ?? {}));
      yield { move, phrase: phraseOf(rules, { ...made, move }, described) };
    }
  }
}
