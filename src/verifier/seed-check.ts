import { isSameJson, type JsonObject } from '../domain/fields.js';
import type { Draw } from '../domain/games/game-definition.js';
import type { GameSet } from '../domain/games/game-set.js';
import { notationOf } from '../domain/games/notation.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import type { Game } from '../domain/state.js';
import { commitmentOf, drawsOf } from '../proofs/node/draws.js';
import { difference, type Problems } from './problems.js';

/** An event with fields that rest on the seed, and how to work those out. */
interface Unproven {
  event: LedgerEvent;
  fields: (draw: Draw) => object;
}

/** Judges what rests on a game's seed, once the game's end has revealed it. */
export class SeedCheck {
  private readonly unproven = new Map<string, Unproven[]>();

  constructor(
    private readonly games: GameSet,
    private readonly problems: Problems,
  ) {}

  defer(game: Game, event: LedgerEvent, fields: Unproven['fields']): void {
    if (!this.games.find(game)) return;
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
    const draw = drawsOf(game, seed);
    const { needsSeed } = notationOf(this.games, game);
    // Where the state rests on the seed, one false move spoils the state by which every later one is judged.
    for (const each of unproven) if (!this.holds(each, draw, needsSeed) && needsSeed) return;
  }

  private holds({ event, fields }: Unproven, draw: Draw, needsSeed: boolean): boolean {
    let expected: JsonObject;
    try {
      expected = fields(draw) as JsonObject;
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
