import { isSameJson, type JsonObject } from '../domain/fields.js';
import type { Draw } from '../domain/games/game-definition.js';
import { notationOf } from '../domain/games/notation.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import type { Game } from '../domain/state.js';
import { commitmentOf, drawsOf } from '../proofs/node/draws.js';
import type { Patience } from './patience.js';
import { difference, type Problems } from './problems.js';

/** An event with fields that rest on the seed, and how to work those out. */
interface Unproven {
  event: LedgerEvent;
  fields: (draw: Draw) => object;
}

/** Judges what rests on a game's seed, once the game's end has revealed it. */
export class SeedCheck {
  private readonly unproven = new Map<string, Unproven[]>();
  private readonly revealed: Iterator<void>[] = [];

  constructor(
    private readonly patience: Patience,
    private readonly problems: Problems,
  ) {}

  defer(game: Game, event: LedgerEvent, fields: Unproven['fields']): void {
    if (!this.patience.games.find(game)) return;
    const earlier = this.unproven.get(game.id);
    if (earlier) earlier.push({ event, fields });
    else this.unproven.set(game.id, [{ event, fields }]);
  }

  reveal(game: Game, seed: string, position: number): void {
    const unproven = this.unproven.get(game.id) ?? [];
    this.unproven.delete(game.id);
    if (commitmentOf(seed) !== game.commitment) {
      this.problems.add(position, 'wrong-seed', 'The seed is not the one committed to when the game opened.');
      return;
    }
    this.revealed.push(this.judge(game, unproven, drawsOf(game, seed)));
  }

  /** Judges one more event of the games whose seeds are revealed. Gives whether any may be left. */
  step(): boolean {
    if (this.revealed.at(-1)?.next().done) this.revealed.pop();
    return this.revealed.length > 0;
  }

  private *judge(game: Game, unproven: readonly Unproven[], draw: Draw): Generator<void> {
    const { needsSeed } = notationOf(this.patience.games, game);
    for (const each of unproven) {
      // Where the state rests on the seed, one false move spoils the state by which every later one is judged.
      if (!this.holds(game, each, draw, needsSeed) && needsSeed) return;
      yield;
    }
  }

  private holds(game: Game, { event, fields }: Unproven, draw: Draw, needsSeed: boolean): boolean {
    let expected: JsonObject;
    try {
      expected = this.patience.with(game, () => fields(draw)) as JsonObject;
    } catch (error) {
      this.problems.add(
        event.position,
        'against-the-rules',
        `The rules refuse this: ${(error as Error).message}`,
      );
      return false;
    }
    const field = Object.keys(expected).find(
      (name) => !isSameJson(expected[name], (event.data as JsonObject)[name]),
    );
    if (field === undefined) return true;
    const fault = `${event.type} ${difference(expected, event.data, field)}`;
    if (!needsSeed || field === 'outcome')
      this.problems.add(event.position, 'wrong-draw', `${fault}, which the seed gives.`);
    else this.problems.add(event.position, 'wrong-event', `${fault}, which the rules give.`);
    return false;
  }
}
