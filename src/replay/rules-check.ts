import { isWord } from '../formats/dictionaries.js';
import { commitmentOf, drawsOf } from '../formats/draws.js';
import type { Context, Draw } from '../rules/commands.js';
import { decide } from '../rules/decide.js';
import type { Actor, LedgerEvent, NewEvent } from '../rules/events.js';
import { Refusal } from '../rules/refusal.js';
import type { Game } from '../rules/state.js';
import { commandOf } from './command-of.js';
import type { Journal } from './journal.js';
import type { Problems } from './problems.js';

/** An event whose fields the seed decided, kept until the seed is revealed. */
interface UnprovenDraw {
  event: LedgerEvent;
  outcome: (draw: Draw) => object;
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  return differingField(a, b) === undefined && extraField(a, b) === undefined;
}

function differingField(expected: object, recorded: object): string | undefined {
  const [due, found] = [expected, recorded] as [Record<string, unknown>, Record<string, unknown>];
  for (const field in due) if (!isSame(due[field], found[field])) return field;
  return undefined;
}

function extraField(expected: object, recorded: object): string | undefined {
  const due = expected as Record<string, unknown>;
  for (const field in recorded) if (due[field] === undefined || !Object.hasOwn(due, field)) return field;
  return undefined;
}

function difference(expected: object, recorded: object, field: string): string {
  const shown = (data: object): string => JSON.stringify((data as Record<string, unknown>)[field] ?? null);
  return `records ${field} ${shown(recorded)} in place of ${shown(expected)}`;
}

function mismatch(expected: NewEvent, recorded: LedgerEvent): string | undefined {
  if (expected.type !== recorded.type) return `The rules give ${expected.type} here, not ${recorded.type}.`;
  const field = differingField(expected.data, recorded.data) ?? extraField(expected.data, recorded.data);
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
  readonly isReplay = true;
  readonly isWord = isWord;
  private events: readonly LedgerEvent[] = [];
  private applied = 0;
  private readonly unproven = new Map<string, UnprovenDraw[]>();

  constructor(
    private readonly journal: Journal,
    private readonly problems: Problems,
  ) {}

  judge(events: readonly LedgerEvent[], first: LedgerEvent, atMs: number): void {
    this.events = events;
    this.applied = 0;
    this.actor = first.actor;
    this.nowMs = atMs;
    try {
      const fault = this.decideAgain(first);
      if (fault !== undefined) this.problems.add(this.position(first), 'wrong-event', fault);
    } catch (error) {
      this.reportRefusal(this.position(first), error);
    }
    for (const event of events.slice(this.applied)) {
      try {
        this.apply(event);
      } catch {
        // It names a player or game that does not exist, and its command is reported already.
      }
    }
  }

  chance<Fields extends object>(game: Game, outcome: (draw: Draw) => Fields): Fields {
    const event = this.events[this.applied];
    if (!event) return {} as Fields;
    const draws = this.unproven.get(game.id);
    if (draws) draws.push({ event, outcome });
    else this.unproven.set(game.id, [{ event, outcome }]);
    return event.data as Fields;
  }

  seedOf(): string {
    const data = this.events[this.applied]?.data;
    return data && 'seed' in data ? data.seed : '';
  }

  private position(first: LedgerEvent): number {
    return (this.events[this.applied] ?? this.events.at(-1) ?? first).position;
  }

  private decideAgain(first: LedgerEvent): string | undefined {
    // A command that was broken off is reported where it broke, and its sound events are not to blame.
    const last = this.events.at(-1) ?? first;
    if (last.position < last.commandEnd && last.type !== 'PlayerImported') return undefined;
    const command = commandOf(this.journal, this.events);
    if (!command) return `No command begins with this ${first.type}: nothing in the rules caused it.`;
    for (const expected of decide(this.journal, command, this)) {
      const recorded = this.events[this.applied];
      if (!recorded) return `The command ends here, but the rules go on with ${expected.type}.`;
      const fault = mismatch(expected, recorded);
      if (fault !== undefined) return fault;
      this.apply(recorded);
    }
    const extra = this.events[this.applied];
    return extra && `Nothing in the rules caused this ${extra.type}.`;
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
    if ('seed' in event.data) this.checkReveal(event.position, event.data);
    this.journal.apply(event, event.position, event.commandEnd, this.nowMs);
  }

  private checkReveal(position: number, { gameId, seed }: { gameId: string; seed: string }): void {
    const game = this.journal.games.get(gameId);
    const draws = this.unproven.get(gameId) ?? [];
    this.unproven.delete(gameId);
    if (!game) return;
    if (commitmentOf(seed) !== game.commitment) {
      this.problems.add(position, 'wrong-seed', 'The seed is not the one committed to when the game opened.');
      return;
    }
    const draw = drawsOf(game, seed);
    for (const { event, outcome } of draws) {
      const expected = outcome(draw);
      const field = differingField(expected, event.data);
      if (field === undefined) continue;
      const fault = `${event.type} ${difference(expected, event.data, field)}, which the seed gives.`;
      this.problems.add(event.position, 'wrong-draw', fault);
    }
  }
}
