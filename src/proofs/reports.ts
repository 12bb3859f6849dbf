import type { Receipt } from '../domain/event.js';
import type { AuditProblem } from './findings.js';
import type { ForkEvidence } from './forks.js';

export type NoticeCode =
  | 'debug-game'
  | 'played-for'
  | 'points-passed'
  | 'rejoined'
  | 'after-close'
  | 'improbable-luck'
  | 'one-sided';

/** How many events, and how many games, a notice lists. */
export const MOST_SHOWN = 100;

/** Something that the rules allow, and a person should look at. It accuses nobody. */
export interface Notice {
  code: NoticeCode;
  playerIds: string[];
  points: number;
  /** The first 100 events, and the first 100 games, that show it. */
  positions: number[];
  gameIds: string[];
  detail: string;
}

export interface AuditReport {
  ok: boolean;
  head: Receipt;
  events: number;
  games: number;
  debugGames: number;
  /** Their seeds are still secret, so their draws are not checked yet. */
  openGames: number;
  /** Games whose moves and results were taken on trust, because the checker did not have their rules. */
  unchecked?: { kind: string; rules: number; games: number }[];
  /** Games that the service cancelled because it did not have their rules, or those failed. */
  cancelledForRules?: number;
  /** How far the last event's date is ahead of the checker's clock, if by more than a minute. */
  aheadSeconds?: number;
  problems: AuditProblem[];
  /** The 100 largest. */
  notices: Notice[];
  noticesLeftOut?: number;
  /** If the history is signed: by which key, and its head's checkpoint. */
  verifierKey?: string;
  checkpoint?: string;
  /** Of a `forked` problem, to be kept as a file. */
  evidence?: ForkEvidence;
  /** Private notes that an archive leaves out. */
  withheldNotes?: number;
}

export interface Consistency {
  hashes: string[];
  /** At the older size. */
  root: string;
}

export interface RebuildReport {
  events: number;
  position: number;
}

/** Sent before the report, a line at a time, to a caller that accepts `application/x-ndjson`. */
export interface Progress {
  done: number;
  total: number;
}
