/** The bodies of the HTTP API. The service's answers are checked against these types when it is compiled. */
import type { AuditProblem, SignedReceipt } from '../proofs/findings.js';
import type { ForkEvidence } from '../proofs/forks.js';
import type { GameProof } from '../proofs/proof-files.js';
import type { By } from '../rules/actors.js';
import type { Receipt } from '../rules/event.js';
import type { JsonObject } from '../rules/fields.js';
import type { ReleasedMove } from '../rules/games/index.js';
import type { ReleasedKind } from '../rules/play/kinds.js';
import type { FieldError, LineError, RefusalCode } from '../rules/refusal.js';
import type { EventType, LedgerEvent } from '../rules/rulebook.js';
import type { LeagueSettings } from '../rules/settings.js';
import type { Reason, Tally } from '../rules/standing.js';
import type {
  EndedBy,
  ForfeitReason,
  GameStatus,
  KeyRole,
  Result,
  Snapshot as LoggedSnapshot,
} from '../rules/state.js';
import type { Side } from './contest-contract.js';

export type { Hand } from '../rules/games/rock-paper-scissors.js';
export type { EndedBy, EventType, FieldError, GameStatus, JsonObject, KeyRole, LeagueSettings, LedgerEvent };
export type { By, ForkEvidence, GameProof, LineError, Reason, Receipt, RefusalCode, Result };

/** A built-in game, or one that the operator has loaded. */
export type GameKind = ReleasedKind | (string & {});

/** A move of a game of one's own. A sealed one has no `move`. */
export interface OwnMove {
  playerId: string;
  move?: JsonObject;
  outcome?: JsonObject;
}

export type PlayedMove = ReleasedMove | OwnMove;

export interface Kind {
  kind: GameKind;
  title: string;
  /** The version that new games get. */
  rules: number;
  seats: { min: number; max: number };
}

export type Role = 'admin' | KeyRole;
export type Receipted<T = object> = T & { receipt: SignedReceipt };

export interface Consistency {
  hashes: string[];
  /** At the older size. */
  root: string;
}

/** A position, an instant, a date, or `snapshot:LABEL`. */
export type At = number | string;

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Me {
  role: Role;
  /** `null` for the admin. */
  league: string | null;
  playerId: string | null;
  /** Where people reach this service, for sign-in links. */
  publicUrl: string;
}

export interface League extends LeagueSettings {
  slug: string;
  title?: string;
  /** The coming one. */
  season?: { label: string; endsAt: string };
  players: number;
  head: Receipt;
  /** The public half of its key, as a vkey. */
  verifierKey: string;
}

/** What a stream says of all events since its last summary, whatever its filters. */
export interface Summary {
  /** The last of them. */
  head: Receipt;
  types: EventType[];
  /** The games that wait for players may have changed. */
  lobby: boolean;
}

export interface NewKey {
  role: KeyRole;
  playerId?: string;
  /** Whose it is. Every reader sees it, unless the key is a player's. */
  label?: string;
}

export interface Key extends NewKey {
  id: string;
  issuedAt: string;
  revokedAt?: string;
}

export interface Note {
  note: string;
  /** Only for organisers, auditors and the players whom it concerns. */
  private?: boolean;
}

/** The end of a command, and when it happened. Position 0 is before the league began. */
export interface Point {
  position: number;
  at: string | null;
}

/** After `from`, and up to `to`. */
export interface Period {
  from: Point;
  to: Point;
}

export interface Snapshot extends LoggedSnapshot {
  /** The time of its board. */
  at: string | null;
}

export interface PlayerChange {
  id: string;
  name: string;
  formerName?: string;
  /** `null` off that board. */
  before: { rank: number; points: number } | null;
  after: { rank: number; points: number } | null;
  byReason: Partial<Record<Reason, number>>;
}

export type Changes = Period & Page<PlayerChange>;

export interface IssuedKey extends Key {
  /** Shown once. A replayed answer leaves it out. */
  key?: string;
}

export interface Player extends Tally {
  id: string;
  name: string;
  /** For organisers, auditors and that player. A board leaves it out. */
  externalId?: string;
  group?: string;
  rank: number;
  /** A past board leaves it out. */
  available?: number;
  /** On a board with `from`. */
  gain?: number;
  winRate: number;
  summary: string;
}

export interface Leaderboard<Row = Player> extends Page<Row> {
  /** The `cursor` of the rows above; `null` at the top. */
  previous: string | null;
  position: number;
  /** When the event at `position` happened; `null` before the league began. */
  at: string | null;
  total: number;
}

export interface Seat {
  playerId: string;
  name: string;
  forfeited: boolean;
  letters?: string;
  nonce?: string;
  result?: Result;
  delta?: number;
  points?: number;
}

export interface Game {
  id: string;
  kind: GameKind;
  /** The version of its rules. */
  rules: number;
  status: GameStatus;
  bid: number;
  commitment: string;
  debug: boolean;
  capacity: number;
  dictionary?: 'none' | 'english';
  terms?: JsonObject;
  /** The only players who may join. */
  invited?: string[];
  queued?: true;
  /** The label of the tournament that it belongs to. */
  tournament?: string;
  /** Of a game that was played elsewhere. */
  sides?: Side[];
  note?: string;
  reporterId?: string;
  turn: number;
  /** The first of `toMove`. */
  turnOf: string | null;
  toMove: string[];
  deadline: string | null;
  seats: Seat[];
  moves: PlayedMove[];
  /** What the game shows this caller; `null` before it begins, or if `viewError` says why not. */
  view: unknown;
  viewError?: string;
  /** The caller's own, while it is their turn in a game that lists them. */
  legalMoves?: JsonObject[];
  endedBy?: EndedBy;
  /** After a partial void: what could not be taken back from whom. */
  untaken?: { playerId: string; points: number }[];
  secret?: string;
  seed?: string;
}

/** What events leave to be looked up. */
export interface EventWords {
  /** From each digest to its text. One that is erased, or private to others, is left out. */
  texts: Record<string, string>;
  /** From each player id to that player's latest name. */
  names: Record<string, string>;
  /** From each `actor` to who that is. */
  actors: Record<string, By>;
}

export interface WordedEvent extends EventWords {
  event: LedgerEvent;
}

export interface EventPage extends Page<LedgerEvent>, EventWords {
  /** From the position of each rename on the page to the name that it replaced, unless that was erased. */
  formerNames?: Record<string, string>;
  /** From each kind of game on the page that the operator has loaded to its title. */
  titles?: Record<string, string>;
  /** From the position of each move in such a game to the game's own words for it. */
  phrases?: Record<string, string>;
}

export interface StatementLine {
  position: number;
  at: string;
  reason: Reason;
  delta: number;
  points: number;
  gameId?: string;
  /** The kind of that game. */
  kind?: GameKind;
  /** On a game's line, as in the game. */
  endedBy?: EndedBy;
  /** On a game's line, why this player forfeited it. The others may have played on. */
  forfeitedBy?: ForfeitReason;
  /** On a game's line, whether organisers could see its secret. */
  debug?: boolean;
  note?: string;
  by: By;
}

export interface ImportResult {
  imported: number;
  skipped: number;
  warnings: LineError[];
  /** A dry run's first 100 players, as they would be imported. */
  preview?: (Tally & { line: number; name: string; externalId?: string; group?: string })[];
  /** Of a dry run. */
  table?: FileTable;
}

export type ColumnRole = 'name' | 'id' | 'group' | keyof Tally;

/** How to read a file. A column is a heading, or a number from 1; any but the name's may be `none`. */
export interface FileOptions extends Partial<Record<`${Exclude<ColumnRole, 'name'>}Column`, string>> {
  /** Several are joined with a space. */
  nameColumn?: string | string[];
  /** Such as `played,won,lost,tied,points,skip`, or `none` for a class list. */
  columns?: string;
  /** Such as `2,3` or `1-8`. */
  skipLines?: string;
  sheet?: string;
  encoding?: string;
}

/** A file's headings and first 100 rows, as they were cut into cells. */
export interface FileTable {
  headings: string[];
  rows: string[][];
  /** Of each row. */
  lines: number[];
  /** The lines that are no players. */
  leftOut: number[];
  /** What each column was read as. */
  columns: (ColumnRole | null)[];
  /** The numbers of the name's columns, in the order in which they were joined. */
  nameOrder: number[];
  /** The number of a column that may hold groups, which are taken only when asked for. */
  groupGuess?: number;
  /** The system whose export it is. */
  recognised?: string;
  sheets?: string[];
  /** Of a refusal: options with which the file was read after all. */
  waysOut?: FileOptions[];
}

export interface PlayerDetails {
  /** `null` clears either. */
  externalId?: string | null;
  group?: string | null;
}

export interface Invitation {
  id: string;
  group?: string;
  maxUses?: number;
  expiresAt?: string;
  uses: number;
  /** Shown once. A replayed answer leaves it out. */
  code?: string;
}

export interface Joined {
  league: string;
  player: Player;
  /** Left out of a repeat, if an organiser has revoked the first. */
  key?: string;
}

export type NoticeCode =
  'debug-game' | 'played-for' | 'points-passed' | 'rejoined' | 'after-close' | 'improbable-luck';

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

export interface RebuildReport {
  events: number;
  position: number;
}

/** Sent before the report, a line at a time, to a caller that accepts `application/x-ndjson`. */
export interface Progress {
  done: number;
  total: number;
}

export type ExportFormat = 'players.txt' | 'table' | 'csv' | 'json';

/** With external ids, for organisers and auditors. */
export type GradebookFormat = 'gradebook.csv' | 'gradebook.xlsx';

export interface Problem {
  type: string;
  title: string;
  status: number;
  code: RefusalCode | 'internal-error';
  detail: string;
  errors?: FieldError[] | LineError[];
  /** Of a file that was refused. */
  table?: FileTable;
}

export type * from '../proofs/findings.js';
export type * from './contest-contract.js';
