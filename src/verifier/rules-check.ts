import type { Context } from '../domain/command.js';
import { decide, definitionOf, dueInLeague, recognise } from '../domain/commands.js';
import { type Actor, type NewEvent, stampOf } from '../domain/event.js';
import { gameIdOf, isInBulk, revealedSeed } from '../domain/events.js';
import { differingField } from '../domain/fields.js';
import type { Draw } from '../domain/games/game-definition.js';
import type { GameSet } from '../domain/games/game-set.js';
import { Refusal } from '../domain/refusal.js';
import type { Command, LedgerEvent } from '../domain/rulebook.js';
import type { Game } from '../domain/state.js';
import type { TrackedState } from '../domain/tracked-state.js';
import { Patience } from './patience.js';
import { difference, type Problems } from './problems.js';
import { SeedCheck } from './seed-check.js';

type Events = readonly [LedgerEvent, ...LedgerEvent[]];

function mismatch(expected: NewEvent, recorded: LedgerEvent): string | undefined {
  if (expected.type !== recorded.type) return `The rules give ${expected.type} here, not ${recorded.type}.`;
  const field = differingField(expected.data, recorded.data);
  return (
    field && `${recorded.type} ${difference(expected.data, recorded.data, field)}, which the rules give.`
  );
}

/**
 * Decides each recorded command again with the live rules, and compares. The recorded events are applied
 * whatever the verdict, so that one fault does not hide the next.
 */
export class RulesCheck implements Context {
  actor: Actor = 'system';
  nowMs = 0;
  readonly replay = this;
  /** The command that the last events were taken for. */
  command?: Command;
  private events: readonly LedgerEvent[] = [];
  private applied = 0;
  readonly seeds: SeedCheck;
  readonly games: GameSet;

  constructor(
    private readonly state: TrackedState,
    games: GameSet,
    private readonly problems: Problems,
  ) {
    const patience = new Patience(games);
    this.games = patience.games;
    this.seeds = new SeedCheck(patience, problems);
  }

  get next(): LedgerEvent | undefined {
    return this.events[this.applied];
  }

  judge(events: Events, atMs: number): void {
    const [first] = events;
    this.events = events;
    this.applied = 0;
    this.command = undefined;
    this.actor = first.actor;
    this.nowMs = atMs;
    try {
      const fault = this.decideAgain(events);
      if (fault !== undefined) this.problems.add(this.position(first), 'wrong-event', fault);
    } catch (error) {
      this.reportRefusal(this.position(first), error);
    }
    for (const event of events.slice(this.applied)) {
      try {
        this.apply(event);
      } catch {
        // The event names a player or game that does not exist, and its command is reported already.
      }
    }
  }

  chance<Fields extends object>(game: Game, fields: (draw: Draw) => Fields): Fields {
    if (this.next) this.seeds.defer(game, this.next, fields);
    return (this.next?.data ?? {}) as Fields;
  }

  seedOf(): string {
    return (this.next && revealedSeed(this.next)) ?? '';
  }

  private position(first: LedgerEvent): number {
    return (this.next ?? this.events.at(-1) ?? first).position;
  }

  private decideAgain(events: Events): string | undefined {
    // A command that was broken off is reported where it broke, and its sound events are not to blame.
    const last = events.at(-1) ?? events[0];
    if (last.position < last.commandEnd && !isInBulk(last)) return undefined;
    const command = (this.command = recognise(this.state, events));
    if (!command) return `No command begins with this ${events[0].type}: nothing in the rules caused it.`;
    const due = dueInLeague(this.state, this.nowMs);
    if (due && due.type !== command.type && !definitionOf(due).steps?.includes(command.type))
      return `The rules give ${due.type} first, which was due by then.`;
    for (const expected of decide(this.state, command, this)) {
      const recorded = this.next;
      if (!recorded) return `The command ends here, but the rules go on with ${expected.type}.`;
      const fault = mismatch(expected, recorded);
      if (fault !== undefined) return fault;
      this.apply(recorded);
    }
    return this.next && `Nothing in the rules caused this ${this.next.type}.`;
  }

  private reportRefusal(position: number, error: unknown): void {
    const lacksRight = error instanceof Refusal && ['forbidden', 'unauthenticated'].includes(error.code);
    const reason = error instanceof Error ? error.message : String(error);
    if (lacksRight)
      this.problems.add(position, 'no-right', `${this.actor} had no right to do this. ${reason}`);
    else this.problems.add(position, 'against-the-rules', `The rules refuse this: ${reason}`);
  }

  private apply(event: LedgerEvent): void {
    this.applied++;
    const seed = revealedSeed(event);
    const game = seed === undefined ? undefined : this.state.games.get(gameIdOf(event) ?? '');
    if (game && seed !== undefined) this.seeds.reveal(game, seed, event.position);
    this.state.apply(event, stampOf(event, this.nowMs));
  }
}
