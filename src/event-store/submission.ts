import type { SaltedText } from '../chain/texts.js';
import type { Sql } from '../database/sql.js';
import type { Change } from '../replay/journal.js';
import type { Actor, Receipt } from '../rules/event.js';
import type { Command } from '../rules/rulebook.js';
import type { LeagueState } from '../rules/state.js';
import type { Head } from './heads.js';

/** Two digests: of the caller and their `Idempotency-Key`, and of the request. */
export interface Idempotency {
  key: string;
  /** What version 0.1.0, which took quotes for part of a key, would have stored. Looked up, never written. */
  formerKey?: string;
  request: string;
}

/** What is stored under an idempotency key. */
export interface StoredAnswer {
  key: string;
  request: string;
  answer: string;
}

/** Who gives a command, and to which league. */
export interface Envelope {
  league: string;
  actor: Actor;
  /** Whose key it is, if a player's. It sets the caller's share of the queue, and gives no right. */
  playerId?: string;
  idempotency?: Idempotency;
  /** When it reached the service, by the clock. Deadlines are judged by it. */
  arrivedMs?: number;
}

/** A command in its envelope, with what is kept beside the log for it, and how it is answered. */
export interface Submission<Body extends object = object, Kept = unknown> {
  envelope: Envelope;
  command: Command;
  texts?: readonly SaltedText[];
  seeds?: readonly { gameId: string; seed: string }[];
  keyHash?: { keyId: string; hash: string };
  /** Called right after the command is applied, so read the state before any `await`. The ledger adds the receipt. */
  answer?(applied: Applied): Body | Promise<Body>;
  /** Without it the answer is stored as it is, and must hold no name or note. */
  storedAs?: StoredForm<Body, Kept>;
  /** Fields for the first answer alone, which are never stored. */
  shownOnce?: Partial<Body>;
  /** Set by the ledger, if it has found out beforehand that this is a repeat. */
  repeats?: StoredAnswer;
}

/** The league right after a command. */
export interface Applied {
  state: LeagueState;
  seeds: ReadonlyMap<string, string>;
  receipt: Receipt;
  /** When its last event happened. */
  at: string;
  signing: { readonly verifierKey: string };
  /** How far the league's time is ahead of the clock. */
  leadMs: number;
  /** Of this command and of those before it in the batch. The stored views hold none of them yet. */
  unwritten: readonly Change[];
  /** Reads the views as they were before the batch, once for each `key`. */
  readStored<T>(key: string, read: (sql: Sql, leagueId: number) => Promise<T>): Promise<T>;
}

/** What is kept of an answer for a repeat: ids and figures, which an erasure need not touch. */
export interface StoredForm<Body, Kept> {
  form: string;
  keep(body: Body): Kept;
  fill(kept: Kept, league: Head, receipt: Receipt): Promise<Body>;
}

/** A write's answer, as JSON. */
export class Answer {
  constructor(
    readonly json: string,
    readonly replayed = false,
  ) {}
}
