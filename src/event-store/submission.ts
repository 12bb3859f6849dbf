import type { EntityClass, RowOf } from '../database/table.js';
import type { Actor, Receipt } from '../domain/event.js';
import type { Command } from '../domain/rulebook.js';
import type { LeagueState } from '../domain/state.js';
import type { Change } from '../domain/tracked-state.js';
import type { SaltedText } from '../proofs/node/texts.js';
import type { Head } from './heads.js';
import type { LeagueCache } from './write/league-cache.js';
import type { RowKey, SideRows } from './write/side-rows.js';
import type { StoredReads } from './write/stored-reads.js';

/** Two digests: of the caller and their `Idempotency-Key`, and of the request. */
export interface Idempotency {
  key: string;
  request: string;
}

/** What is stored under an idempotency key. */
export interface StoredAnswer {
  key: string;
  request: string;
  answer: string;
}

/** Who gives a command, and to which league. */
export interface CommandContext {
  league: string;
  actor: Actor;
  /** Whose key it is, if a player's. It sets the caller's share of the queue, and gives no right. */
  playerId?: string;
  idempotency?: Idempotency;
  /** The players whose external ids the request holds. Erasing one blanks the request's digest. */
  about?: string[];
  /** When it reached the service, by the clock. Deadlines are judged by it. */
  arrivedMs?: number;
}

export interface NewRow<Entity extends object = object> {
  entity: EntityClass<Entity>;
  row: Omit<RowOf<Entity>, 'position'>;
}

/** A command in its context, with what is kept beside the log for it, and how it is answered. */
export interface Submission<Body extends object = object, Kept = unknown> {
  context: CommandContext;
  command: Command;
  texts?: readonly SaltedText[];
  seeds?: readonly { gameId: string; seed: string }[];
  /** For tables beside the log. They are written only with the command's events, and get the last one's `position`. */
  rows?: readonly NewRow[];
  /** The rows beside the log that `revise` looks at. */
  reads?: readonly RowKey[];
  /** What is to differ, given those rows and the batch's time. It is asked before the records are loaded, and again at the command's turn, when it may refuse. */
  revise?(rows: SideRows, state: LeagueState, nowMs: number): Partial<Submission<Body, Kept>>;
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
  leagueId: number;
  slug: string;
  /** How far the league's time is ahead of the clock. */
  leadMs: number;
  /** Of this command and of those before it in the batch. The stored views hold none of them yet. */
  unwritten: readonly Change[];
  /** Reads the store as it was before the batch. */
  stored: Pick<StoredReads, 'one'>;
  /** What is remembered of the store as it was before the batch. */
  copies: Pick<LeagueCache, 'copyOf'>;
}

/** What is kept of an answer for a repeat: ids and figures, which an erasure need not touch. */
export interface StoredForm<Body, Kept> {
  form: string;
  keep(body: Body): Kept;
  fill(kept: Kept, league: Head, receipt: Receipt): Promise<Body>;
}

/** A write's answer, as JSON. */
export class JsonResponse {
  constructor(
    readonly json: string,
    readonly replayed = false,
  ) {}
}
