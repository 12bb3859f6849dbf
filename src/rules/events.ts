import { GAME_EVENTS, GAME_KINDS } from './games/index.js';
import { LIMITS, SLUG_PATTERN } from './limits.js';
import type { EventOf, Fitting } from './shape.js';
import { fitting, flag, hex32, listOf, matching, oneOf, optional, uuid, whole } from './shape.js';

export const KEY_ROLES = ['organiser', 'auditor', 'player'] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

const RESULTS = ['win', 'loss', 'tie'] as const;
export type Result = (typeof RESULTS)[number];

const FORFEIT_REASONS = ['resigned', 'timeout', 'removed'] as const;
export type ForfeitReason = (typeof FORFEIT_REASONS)[number];

const kind = oneOf(GAME_KINDS);
const turnSeconds = whole(1, LIMITS.turnSeconds);
const openingPoints = whole(0, LIMITS.points);
const count = whole(0, LIMITS.gameCount);
const settings = { public: flag, closed: flag, startingPoints: openingPoints, turnSeconds };
export type LeagueSettings = Fitting<typeof settings>;

/** Version 1 of every type's `data`. */
export const EVENT_SHAPES = {
  LeagueCreated: settings,
  LeagueConfigured: settings,
  KeyIssued: { keyId: uuid, role: oneOf(KEY_ROLES), playerId: optional(uuid) },
  KeyRevoked: { keyId: uuid },
  PlayerAdded: { playerId: uuid, nameDigest: hex32, points: openingPoints },
  PlayerImported: {
    playerId: uuid,
    nameDigest: hex32,
    played: count,
    won: count,
    lost: count,
    tied: count,
    points: openingPoints,
  },
  PlayerRenamed: { playerId: uuid, nameDigest: hex32 },
  PlayerRemoved: { playerId: uuid },
  PlayerErased: { playerId: uuid },
  GameOpened: {
    gameId: uuid,
    kind,
    rules: whole(1),
    commitment: hex32,
    seats: whole(1, LIMITS.seats),
    turnSeconds,
    debug: flag,
    dictionary: optional(matching(/^(none|[0-9a-f]{64})$/)),
  },
  BidPlaced: {
    gameId: uuid,
    playerId: uuid,
    bid: whole(0, LIMITS.bid),
    nonce: optional(matching(/^([0-9a-fA-F]{32})?$/)),
  },
  ...GAME_EVENTS,
  TurnExtended: { gameId: uuid, waitedMs: whole(1) },
  SeatLeft: { gameId: uuid, playerId: uuid },
  SeatForfeited: { gameId: uuid, playerId: uuid, reason: oneOf(FORFEIT_REASONS) },
  GameCancelled: { gameId: uuid, seed: hex32 },
  GamePlayed: {
    gameId: uuid,
    kind,
    seed: hex32,
    results: listOf(fitting({ playerId: uuid, result: oneOf(RESULTS) })),
  },
  GameVoided: { gameId: uuid, noteDigest: hex32 },
  PointsChanged: {
    playerId: uuid,
    delta: whole(Number.MIN_SAFE_INTEGER),
    points: whole(),
    reason: oneOf(['game', 'void', 'correction']),
    gameId: optional(uuid),
    noteDigest: optional(hex32),
  },
  SnapshotTaken: {
    label: matching(SLUG_PATTERN),
    position: whole(),
    players: whole(),
    openGames: whole(),
    sha256: hex32,
  },
};

export const EVENT_VERSION = 1;
export const RULES_VERSION = 1;

export type EventType = keyof typeof EVENT_SHAPES;
export const EVENT_TYPES = Object.keys(EVENT_SHAPES) as EventType[];
export type DataOf<T extends EventType> = Fitting<(typeof EVENT_SHAPES)[T]>;

/** What the rules decide, before the ledger numbers and hashes it. */
export type NewEvent = EventOf<typeof EVENT_SHAPES>;

export type Actor = 'admin' | 'system' | `key:${string}`;

export interface Envelope {
  league: string;
  position: number;
  commandEnd: number;
  at: string;
  actor: Actor;
  version: number;
  hash: string;
}

export type LedgerEvent = NewEvent & Envelope;

export interface Receipt {
  position: number;
  hash: string;
}

export function gameIdOf({ data }: NewEvent): string | undefined {
  return 'gameId' in data ? data.gameId : undefined;
}

export function playerIdsOf({ data }: NewEvent): string[] {
  if ('results' in data) return data.results.map(({ playerId }) => playerId);
  return 'playerId' in data && data.playerId !== undefined ? [data.playerId] : [];
}

/** The digest of the name or note that an event refers to. */
export function digestOf({ data }: NewEvent): string | undefined {
  if ('nameDigest' in data) return data.nameDigest;
  return 'noteDigest' in data ? data.noteDigest : undefined;
}
