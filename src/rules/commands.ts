import type { Actor, DataOf, KeyRole, LeagueSettings, NewEvent } from './events.js';
import type { GameKind, Move } from './games/index.js';
import type { Game, Snapshot } from './state.js';

/** Ids, digests and commitments are made by the caller, so that deciding needs no randomness. */
interface CommandFields {
  CreateLeague: { settings: LeagueSettings };
  ConfigureLeague: { settings: Partial<LeagueSettings> };
  IssueKey: { keyId: string; role: KeyRole; playerId?: string };
  RevokeKey: { keyId: string };
  AddPlayer: { playerId: string; nameDigest: string };
  ImportPlayers: { players: DataOf<'PlayerImported'>[] };
  RenamePlayer: { playerId: string; nameDigest: string };
  RemovePlayer: { playerId: string };
  ErasePlayer: { playerId: string };
  CorrectPoints: { playerId: string; delta: number; noteDigest: string };
  PlaceBid: {
    gameId: string;
    kind: GameKind;
    playerId: string;
    bid: number;
    commitment: string;
    debug: boolean;
    seats?: number;
    dictionary?: string;
    nonce?: string;
  };
  JoinGame: { gameId: string; playerId: string; nonce?: string };
  /** `playerId` may be left out in a game with one seat. */
  MakeMove: { gameId: string; playerId?: string; turn?: number; move: Move };
  Resign: { gameId: string; playerId?: string; turn?: number };
  ExpireGame: { gameId: string };
  ExtendTurn: { gameId: string; waitedMs: number };
  VoidGame: { gameId: string; noteDigest: string };
  TakeSnapshot: { snapshot: Snapshot };
}

export type CommandOf<T extends keyof CommandFields> = { type: T } & CommandFields[T];
export type Command = { [T in keyof CommandFields]: CommandOf<T> }[keyof CommandFields];

/** A fair number from 0 to n − 1, fixed by a game's seed and the label. */
export type Draw = (label: string, n: number) => number;

/** All that the rules take from outside. */
export interface Context {
  actor: Actor;
  nowMs: number;
  /** A limit that came after a release holds for new commands, and not for those that the release took. */
  isReplay?: boolean;
  /**
   * Works out the fields of the next event that the game's seed decides. A replay does not know the seed
   * yet: it gives back what was recorded, and runs `outcome` once the seed is revealed.
   */
  chance<Fields extends object>(game: Game, outcome: (draw: Draw) => Fields): Fields;
  seedOf(game: Game): string;
  /** `dictionary` is the SHA-256 of a word list. */
  isWord(dictionary: string, word: string): boolean;
}

/** Whoever runs a decision applies each event before asking for the next, so the state is always current. */
export type Decision = Generator<NewEvent, void, void>;
