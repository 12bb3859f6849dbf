import { stampOf } from '../../domain/event.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { type Game, gameOf, isOpen } from '../../domain/state.js';
import { type Change, changesTo, TrackedState } from '../../domain/tracked-state.js';

/** A league's state, event by event. It forgets each game that is over, unless a void is still to come. */
export class LeagueFold {
  readonly state = new TrackedState('all');
  private ending: string[] = [];

  constructor(private readonly voided: ReadonlySet<string>) {}

  get openGames(): Game[] {
    return [...this.state.games.records.values()].flatMap((game) => (game && isOpen(game) ? game : []));
  }

  /** A game is among the `ended` with the last event of the command that ended it, when its seats have been paid. */
  apply(event: LedgerEvent): { changes: Change[]; ended: Game[] } {
    this.state.apply(event, stampOf(event));
    const changes = this.state.takeChanges();
    for (const { id, before, after } of changesTo('games', changes))
      if (before && after && isOpen(before) && !isOpen(after)) this.ending.push(id);
    if (event.position < event.commandEnd) return { changes, ended: [] };

    const ended = this.ending.map((id) => gameOf(this.state, id));
    this.ending = [];
    for (const { id } of ended) if (!this.voided.has(id)) this.state.games.records.delete(id);
    return { changes, ended };
  }
}
