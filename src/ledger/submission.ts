import type { Sql } from '../database/sql.js';
import type { Scope } from '../database/table.js';
import type { SaltedText } from '../formats/texts.js';
import type { Change } from '../replay/journal.js';
import type { Command } from '../rules/commands.js';
import type { Actor, Receipt } from '../rules/events.js';
import type { LeagueState } from '../rules/state.js';

/** Two digests: of the caller and their `Idempotency-Key`, and of the request. */
export interface Idempotency {
  key: string;
  /** What version 0.1.0, which took quotes for part of a key, would have stored. Looked up, never written. */
  formerKey?: string;
  request: string;
}

/** Who writes, and to which league. */
export interface Origin {
  league: string;
  actor: Actor;
  idempotency?: Idempotency;
  /** When the write reached the service, by the clock. Deadlines are judged by it. */
  arrivedMs?: number;
}

/** A command, with what is kept beside the log for it. */
export interface Order {
  command: Command;
  texts?: readonly SaltedText[];
  seed?: { gameId: string; seed: string };
  keyHash?: { keyId: string; hash: string };
}

export interface Outcome {
  state: LeagueState;
  seeds: ReadonlyMap<string, string>;
  receipt: Receipt;
  /** How far the league's time is ahead of the clock. */
  leadMs: number;
  /** Of this command and of those before it in the batch. The stored views hold none of them yet. */
  unwritten: readonly Change[];
}

/** The stored views as they were before the batch. One object serves the whole batch. */
export interface StoredViews {
  sql: Sql;
  scope: Scope;
}

/** The rest of an answer, which needs to read the views. */
export type Later<T> = (views: StoredViews) => Promise<T>;

export interface Submission<Body extends object = object> extends Order {
  /** Called right after the command is applied. The ledger adds the receipt. */
  answer?(outcome: Outcome): Body | Later<Body>;
  /** Fields for the first answer alone, which are never stored. */
  shownOnce?: Partial<Body>;
}

/** A write's answer, in the JSON that is kept for a repeat. */
export class Answer {
  constructor(
    readonly json: string,
    readonly replayed = false,
  ) {}
}

/** Published on the `EventBus` once a batch is durable. */
export class BatchCommitted {
  constructor(
    readonly leagueId: number,
    readonly position: number,
    readonly commands: readonly Command['type'][],
  ) {}
}
