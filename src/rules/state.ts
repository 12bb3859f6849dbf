import type { DataOf, KeyRole, LeagueSettings, Result } from './events.js';
import type { GameKind, PlayedMove } from './games/index.js';
import { Refusal } from './refusal.js';
import type { NamedTally, Placed } from './standing.js';

export interface League extends LeagueSettings {
  /** A reader that takes several statements compares this, to learn whether texts went meanwhile. */
  erasures: number;
}

export interface Key {
  id: string;
  role: KeyRole;
  playerId?: string;
  revoked: boolean;
}

export interface Player extends NamedTally, Placed {
  id: string;
  nameDigest: string;
  status: 'active' | 'removed' | 'erased';
  /** One for each open game. */
  bids: { gameId: string; bid: number }[];
  keyIds: string[];
}

export interface Seat {
  playerId: string;
  forfeited?: true;
  nonce?: string;
  letters?: string;
  /** How many letters the seat has drawn. */
  drawn?: number;
  result?: Result;
  delta?: number;
  points?: number;
}

export const GAME_STATUSES = ['waiting', 'playing', 'finished', 'cancelled', 'voided'] as const;
export type GameStatus = (typeof GAME_STATUSES)[number];

export interface Turn {
  seat: number;
  firstSeat: number;
  round: number;
}

export interface Game {
  id: string;
  kind: GameKind;
  status: GameStatus;
  bid: number;
  commitment: string;
  debug: boolean;
  capacity: number;
  turnSeconds: number;
  dictionary?: string;
  seats: Seat[];
  moves: PlayedMove[];
  /** While it is being played. */
  turn?: Turn;
  /** While it is open. */
  deadlineMs?: number;
  /** Once it is over. */
  seed?: string;
}

export type Snapshot = DataOf<'SnapshotTaken'>;

/** Everything that events build. A record is replaced, never changed in place. */
export interface Records {
  league: League;
  keys: Key;
  players: Player;
  games: Game;
  snapshots: Snapshot;
  /** From the lookup form of a name to the id of the player who holds it. */
  names: string;
}

export interface Table<T> {
  get(id: string): T | undefined;
  set(id: string, record: T | undefined): void;
}

export type LeagueState = { [Kind in keyof Records]: Table<Records[Kind]> } & {
  /** From digest to text. These are kept beside the log, and are missing once erased. */
  texts: Pick<Table<string>, 'get'>;
};

/** The id of the one record in `state.league`. */
export const THE_LEAGUE = '';

export function leagueOf(state: LeagueState): League {
  const league = state.league.get(THE_LEAGUE);
  if (!league) throw new Refusal('league-not-found', 'There is no such league. Create it first.');
  return league;
}

export function playerNotFound(playerId: string): Refusal {
  return new Refusal('player-not-found', `There is no player ${playerId} in this league. Check the id.`);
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

export function gameOf(state: LeagueState, gameId: string): Game {
  const game = state.games.get(gameId);
  if (!game) throw gameNotFound(gameId);
  return game;
}

export function availablePoints(player: Pick<Player, 'points' | 'bids'>): number {
  return player.bids.reduce((left, { bid }) => left - bid, player.points);
}

/** The same as `{ ...game, ...change }`, which takes Node 20 ten times as long, on every move. */
export function changed(game: Game, change: Partial<Game>): Game {
  const copy = {
    id: game.id,
    kind: game.kind,
    status: game.status,
    bid: game.bid,
    commitment: game.commitment,
    debug: game.debug,
    capacity: game.capacity,
    turnSeconds: game.turnSeconds,
    dictionary: game.dictionary,
    seats: game.seats,
    moves: game.moves,
    turn: game.turn,
    deadlineMs: game.deadlineMs,
    seed: game.seed,
  } satisfies Record<keyof Game, unknown>;
  return Object.assign(copy, change);
}

export function isOpen(game: Game): boolean {
  return game.status === 'waiting' || game.status === 'playing';
}

export function isOverdue(game: Game, nowMs: number): boolean {
  return game.deadlineMs !== undefined && nowMs >= game.deadlineMs;
}
