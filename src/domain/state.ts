import type { JsonObject } from './fields.js';
import type { LeagueSettings } from './leagues/settings.js';
import type { NamedTally, Placed } from './players/standing.js';
import { Refusal } from './refusal.js';
import type { Pairing, Tournament } from './tournaments/shapes.js';

export interface League extends LeagueSettings {
  /** A reader that takes several statements compares this, to learn whether texts went meanwhile. */
  erasures: number;
  title?: string;
  /** The season whose end is to come. */
  season?: Season;
  /** The position of the last season's end that reset everybody. */
  resetAt?: number;
  /** The labels of the tournaments that are under way. */
  running?: string[];
}

export const SEASON_ENDS = ['continue', 'reset', 'close'] as const;

export const REPEATS = ['daily', 'weekly', 'monthly'] as const;
export type Repeat = (typeof REPEATS)[number];

export interface Season {
  label: string;
  endsAt: string;
  then: (typeof SEASON_ENDS)[number];
  /** A repeating season's labels are the stem and a number. Each end is counted from the first, so that none drifts. */
  series?: { repeat: Repeat; stem: string; number: number; firstEndsAt: string; earlier?: number };
}

export const KEY_ROLES = ['organiser', 'auditor', 'player', 'scorer'] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

export interface Key {
  id: string;
  role: KeyRole;
  playerId?: string;
  revoked: boolean;
  expiresMs?: number;
  /** A scorer's key may use external ids only with this. */
  externalIds?: true;
}

export interface HeldBid {
  gameId: string;
  bid: number;
  /** A Code Break that began while another was open is a `second`, and is not rated. */
  codeBreak?: 'first' | 'second';
  /** A tournament's game counts towards no limit. */
  uncounted?: true;
}

export interface Player extends NamedTally, Placed {
  id: string;
  nameDigest: string;
  status: 'active' | 'removed' | 'erased';
  /** A ban outlasts a removal and an erasure. */
  banned?: true;
  /** The position of the ban that is in force. */
  bannedAt?: number;
  /** The bid that they hold in each open game. */
  bids: HeldBid[];
  keyIds: string[];
  groupDigest?: string;
  group?: string;
  /** The key that they were given on joining by a code. */
  joinKeyId?: string;
  /** When their games of the last day began. It is kept only while the league has `gamesPerDay`. */
  begunMs?: number[];
  toppedUpMs?: number;
  /** When their stock of second thoughts is whole again. */
  restockedMs?: number;
}

export const RESULTS = ['win', 'loss', 'tie'] as const;
export type Result = (typeof RESULTS)[number];

/** What a game may say of a seat in place of a word. 1 is the best place, and equal places tie. */
export interface Placing {
  place: number;
  score?: number;
}

/** Every seat of a finished game has a `result` and a `place`. */
export interface Seat extends Partial<Placing> {
  playerId: string;
  forfeited?: true;
  /** A game's forfeits are numbered from 1. */
  forfeitNumber?: number;
  nonce?: string;
  result?: Result;
  delta?: number;
  points?: number;
}

export const GAME_STATUSES = ['waiting', 'playing', 'finished', 'cancelled', 'voided', 'reported'] as const;
export type GameStatus = (typeof GAME_STATUSES)[number];

export const FORFEIT_REASONS = ['resigned', 'timeout', 'removed', 'banned'] as const;
export type ForfeitReason = (typeof FORFEIT_REASONS)[number];
/** A game is called off with its tournament, or as a report that was rejected. */
export const ENDINGS = ['moves', ...FORFEIT_REASONS, 'season', 'called-off', 'declined'] as const;

export type EndedBy = (typeof ENDINGS)[number];

export interface Side {
  playerIds: string[];
  /** 1 is best, and equal places tie. */
  place: number;
  scoreDigest?: string;
}

/** What the log says of one move. */
export interface LoggedMove {
  move?: JsonObject;
  /** In place of `move`: its number among the legal moves, padded with a draw. */
  sealed?: number;
  /** What chance added, in the open. */
  outcome?: JsonObject;
}

/** Moves are linked, so that one more copies nothing, however long the game. */
export interface MadeMove extends LoggedMove {
  previous?: MadeMove;
  /** Moves are numbered from 1. */
  number: number;
  seat: number;
  /** The seats and the round, as they were before the move. */
  seats: readonly Seat[];
  round: number;
}

/** What the ledger knows of any game. The game's own state is worked out from `deal`, the moves and the seed. */
export interface Game {
  id: string;
  kind: string;
  rules: number;
  status: GameStatus;
  bid: number;
  commitment: string;
  debug: boolean;
  capacity: number;
  turnSeconds: number;
  terms?: JsonObject;
  seats: Seat[];
  deal?: JsonObject;
  lastMove?: MadeMove;
  /** Turns are numbered from 1. Seats that move at once share one. */
  turn: number;
  toMove: number[];
  /** A round ends each time that the first seat's place comes up. */
  firstSeat: number;
  round: number;
  /** Only an open game has a deadline. */
  deadlineMs?: number;
  /** When the deadline was set or last put off. Time that was lost before then is allowed for already. */
  countedFromMs?: number;
  /** What happened last. Once the game is over, that is what ended it. */
  lastCause?: EndedBy;
  /** The seed is revealed once the game is over. */
  seed?: string;
  /** After a partial void: what could not be taken back. */
  untaken?: { playerId: string; points: number }[];
  openedAtMs: number;
  endedAtMs?: number;
  /** The position of its end. */
  endedAt?: number;
  /** The only players who may join. */
  invited?: string[];
  /** Those of them who said no. */
  declined?: string[];
  queued?: true;
  /** The id of the pairing for which a tournament plays it. */
  pairing?: string;
  /** The result of a game that was played elsewhere, which has no rules and no seed. */
  outside?: { sides: Side[]; noteDigest?: string; reporterId?: string };
}

export interface Snapshot {
  label: string;
  position: number;
  players: number;
  openGames: number;
  sha256: string;
  /** The instant that it shows, if a schedule took it. */
  scheduledFor?: string;
}

/** Everything that events build. A record is replaced, never changed in place. A feature may declare more kinds. */
export interface Records {
  league: League;
  keys: Key;
  games: Game;
  players: Player;
  snapshots: Snapshot;
  tournaments: Tournament;
  pairings: Pairing;
  /** From a queue's terms to the id of the one game that waits in it. */
  queues: string;
  /** From the `nameKey` of a name to the id of the player who holds it. */
  names: string;
}

export type RecordKind = keyof Records;

/** Keys and games come before the players whom they lead to. */
export const RECORD_KINDS: RecordKind[] = [
  'league',
  'keys',
  'games',
  'players',
  'snapshots',
  'pairings',
  'tournaments',
  'queues',
  'names',
];

/** Ids of records, by their kind. */
export type References = Partial<Record<RecordKind, readonly string[]>>;

export interface RecordMap<T> {
  get(id: string): T | undefined;
  set(id: string, record: T | undefined): void;
}

/** From digest to text. These are kept beside the log, and are missing once erased. */
export type Texts = Pick<RecordMap<string>, 'get'>;

export type LeagueState = { [Kind in RecordKind]: RecordMap<Records[Kind]> } & { texts: Texts };

/** The id of the one record in `state.league`. */
export const THE_LEAGUE = '';

/** Whatever changes a key or a game may change its players too. */
export function playersBehind(state: LeagueState, { keys = [], games = [] }: References): string[] {
  const playerIds: string[] = [];
  for (const id of keys) {
    const playerId = state.keys.get(id)?.playerId;
    if (playerId !== undefined) playerIds.push(playerId);
  }
  for (const id of games)
    for (const { playerId } of state.games.get(id)?.seats ?? []) playerIds.push(playerId);
  return playerIds;
}

/** Whatever changes a tournament's game may change its pairing too. */
export function pairingsBehind(state: LeagueState, { games = [] }: References): string[] {
  return games.flatMap((id) => state.games.get(id)?.pairing ?? []);
}

export function changeLeague(state: LeagueState, change: Partial<League>): void {
  state.league.set(THE_LEAGUE, { ...leagueOf(state), ...change });
}

export function leagueOf(state: LeagueState): League {
  const league = state.league.get(THE_LEAGUE);
  if (!league) throw new Refusal('league-not-found', 'There is no such league. Create it first.');
  return league;
}

const NOBODY = '00000000-0000-0000-0000-';

/** An id that no player has. It stands in for a request's `nth` external id that names nobody. */
export function nobodysId(nth = 0): string {
  return NOBODY + String(nth).padStart(12, '0');
}

export function playerNotFound(playerId: string): Refusal {
  const which = playerId.startsWith(NOBODY) ? 'with this id' : playerId;
  return new Refusal('player-not-found', `There is no player ${which} in this league. Check the id.`);
}

export function gameNotFound(gameId: string): Refusal {
  return new Refusal('game-not-found', `There is no game ${gameId} in this league. Check the id.`);
}

/** A player who is or once was in the league. */
export function playerOf(state: LeagueState, playerId: string): Player {
  const player = state.players.get(playerId);
  if (!player) throw playerNotFound(playerId);
  return player;
}

export function activePlayerOf(state: LeagueState, playerId: string): Player {
  const player = playerOf(state, playerId);
  if (player.status !== 'active') throw playerNotFound(playerId);
  return player;
}

export function checkNotBanned(player: Player | undefined): void {
  if (player?.banned && player.status !== 'erased')
    throw new Refusal('player-banned', 'This player is banned. Only an organiser can lift the ban.');
}

/** A player who may play, score and be awarded points. */
export function eligiblePlayerOf(state: LeagueState, playerId: string): Player {
  checkNotBanned(playerOf(state, playerId));
  return activePlayerOf(state, playerId);
}

/** Whether the player is shown on boards: neither removed nor banned. */
export function isOnBoard(player: Pick<Player, 'status' | 'banned'> | undefined): boolean {
  return player?.status === 'active' && !player.banned;
}

export function gameOf(state: LeagueState, gameId: string): Game {
  const game = state.games.get(gameId);
  if (!game) throw gameNotFound(gameId);
  return game;
}

export function availablePoints(player: Pick<Player, 'points' | 'bids'>): number {
  return player.bids.reduce((left, { bid }) => left - bid, player.points);
}

export function changePlayer(state: LeagueState, playerId: string, change: Partial<Player>): void {
  state.players.set(playerId, { ...playerOf(state, playerId), ...change });
}

/** The same as `{ ...game, ...change }`, which takes Node 20 ten times as long, on every move. */
export function changed(game: Game, change: Partial<Game>): Game {
  const copy = {
    id: game.id,
    kind: game.kind,
    rules: game.rules,
    status: game.status,
    bid: game.bid,
    commitment: game.commitment,
    debug: game.debug,
    capacity: game.capacity,
    turnSeconds: game.turnSeconds,
    terms: game.terms,
    seats: game.seats,
    deal: game.deal,
    lastMove: game.lastMove,
    turn: game.turn,
    toMove: game.toMove,
    firstSeat: game.firstSeat,
    round: game.round,
    deadlineMs: game.deadlineMs,
    countedFromMs: game.countedFromMs,
    lastCause: game.lastCause,
    seed: game.seed,
    untaken: game.untaken,
    openedAtMs: game.openedAtMs,
    endedAtMs: game.endedAtMs,
    endedAt: game.endedAt,
    invited: game.invited,
    declined: game.declined,
    queued: game.queued,
    pairing: game.pairing,
    outside: game.outside,
  } satisfies Record<keyof Game, unknown>;
  return Object.assign(copy, change);
}

export function changeGame(state: LeagueState, gameId: string, next: (game: Game) => Game): void {
  state.games.set(gameId, next(gameOf(state, gameId)));
}

export function isOpen(game: Game): boolean {
  return game.status === 'waiting' || game.status === 'playing' || game.status === 'reported';
}

export function isOverdue(game: Game, nowMs: number): boolean {
  return game.deadlineMs !== undefined && nowMs >= game.deadlineMs;
}

/** In a game with more seats, the players stake against each other. */
export function isAgainstComputer(game: Pick<Game, 'capacity'>): boolean {
  return game.capacity === 1;
}
