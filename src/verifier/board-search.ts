import { boardOrder, type NamedTally } from '../domain/players/standing.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { isOnBoard, type Player } from '../domain/state.js';
import { type Change, changesTo } from '../domain/tracked-state.js';
import type { ReplayWatcher } from './replay.js';

export interface BoardSpan {
  from: number;
  to: number;
  fromAt: string;
  /** When the board changed; `null` if it still stands at the head. */
  toAt: string | null;
}

const MOST_SPANS = 100;
const NUMBERS = ['played', 'won', 'lost', 'tied', 'points'] as const;

/** Finds when a given list was the board. It counts matching rows as they change, and compares no whole boards. */
export class BoardSearch implements ReplayWatcher {
  readonly spans: BoardSpan[] = [];
  private readonly placeOf: Map<string, number>;
  private readonly matches = new Map<number, Player>();
  private players = 0;
  private inOrder?: boolean;

  constructor(private readonly wanted: readonly NamedTally[]) {
    this.placeOf = new Map(wanted.map(({ name }, place) => [name, place]));
  }

  applied(events: readonly LedgerEvent[], changes: readonly Change[]): void {
    for (const { before, after } of changesTo('players', changes)) {
      const [was, is] = [this.matchedPlace(before), this.matchedPlace(after)];
      this.players += Number(isOnBoard(after)) - Number(isOnBoard(before));
      if (was !== undefined) this.matches.delete(was);
      if (is !== undefined && after) this.matches.set(is, after);
      if (was !== is || before?.reached !== after?.reached) this.inOrder = undefined;
    }
    const last = events.at(-1);
    if (last && last.position === last.commandEnd) this.record(last);
  }

  private matchedPlace(player?: Player): number | undefined {
    if (!player || !isOnBoard(player)) return undefined;
    const place = this.placeOf.get(player.name);
    const row = this.wanted[place ?? -1];
    return row && NUMBERS.every((number) => row[number] === player[number]) ? place : undefined;
  }

  private isTheBoard(): boolean {
    if (this.players !== this.wanted.length || this.matches.size !== this.players) return false;
    this.inOrder ??= [...this.matches].every(([place, player]) => {
      const above = this.matches.get(place - 1);
      return !above || boardOrder(above, player) < 0;
    });
    return this.inOrder;
  }

  private record({ position, at }: LedgerEvent): void {
    const last = this.spans.at(-1);
    if (last?.toAt === null) {
      if (this.isTheBoard()) last.to = position;
      else last.toAt = at;
    } else if (this.spans.length < MOST_SPANS && this.isTheBoard()) {
      this.spans.push({ from: position, to: position, fromAt: at, toAt: null });
    }
  }
}
