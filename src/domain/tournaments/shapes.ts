import type { JsonObject } from '../fields.js';

export const TOURNAMENT_FORMATS = ['round-robin', 'swiss', 'knockout'] as const;

/** What ranks the players: the results of their games, or the scores that the games give. */
export const SCORINGS = ['results', 'scores'] as const;

export const MOST_SEATS_AT_A_TABLE = 8;

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;

/** Why a tournament was cancelled, if no organiser did it. */
export const CANCELLATION_REASONS = [
  'too-few',
  'no-table',
  'closed',
  'season',
  'rules',
  'rules-missing',
  'rules-failed',
] as const;

/** Why a tournament finished without its last round. */
export const EARLY_END_REASONS = ['too-few', 'no-table', 'no-pairing'] as const;

/** The rules of pairing and ranking under which a tournament starts today. */
export const EDITION = 2;

export interface Absence {
  playerId: string;
  round: number;
  /** 0 or 0.5. */
  points: number;
}

export interface Tournament {
  label: string;
  title?: string;
  /** Only an organiser opens its rounds. */
  hold?: boolean;
  /** The rules of pairing and ranking that it started under. One that has started without it goes by the first. */
  edition?: typeof EDITION;
  kind: string;
  /** The version of the game's rules, which the start raises to the latest. A game played elsewhere has none. */
  rules?: number;
  terms?: JsonObject;
  format: (typeof TOURNAMENT_FORMATS)[number];
  /** Without it, results rank the players. */
  scoring?: 'scores';
  /** Only if a game has more than two. */
  seats?: number;
  /** The terms of a game with one seat less, if the game allows one. The start settles it. */
  smallerTable?: { terms?: JsonObject };
  status: (typeof TOURNAMENT_STATUSES)[number];
  reason?: (typeof CANCELLATION_REASONS | typeof EARLY_END_REASONS)[number];
  /** The entrants, in seeding order. Late ones come last. */
  playerIds: string[];
  /** The players who have withdrawn since the start. */
  withdrawn: string[];
  /** The number of rounds that was asked for, until the start settles it. */
  rounds?: number;
  /** What was asked for, since a late entry may make room for more of them. */
  askedRounds?: number;
  gamesPerPairing: number;
  turnSeconds: number;
  startsAt?: string;
  /** How many pairings each round so far has. */
  sizes: number[];
  /** The absences that were asked for. One counts once its round has been paired without the player: see `absentIn`. */
  absences?: Absence[];
  /** By round, from 1: the entrants who were left out when it was paired. */
  leftOut?: Record<number, string[] | undefined>;
  /** The rounds that were set by hand. */
  byHand?: number[];
  /** The pairings that a void has reopened or unmade since the last round was opened. */
  reopened?: string[];
}

/** A record of its own, so that a game's end does not rewrite its whole tournament. */
export interface Pairing {
  id: string;
  /** The first has the first move of the first game. One alone has a bye. A knockout keeps a pairing for each place
   * of its bracket, so one that nobody has reached is empty. */
  playerIds: string[];
  edition?: typeof EDITION;
  /** How many games it is to have. */
  length: number;
  knockout?: true;
  scoring?: 'scores';
  /** Those who withdrew from a table that plays on without them. */
  gone?: string[];
  /** In a knockout, it is empty until the results that lead to it are there again. */
  unmade?: true;
  /** Those who had withdrawn when its result was voided. They played it, so they do not forfeit it. */
  excused?: string[];
  games: PairingGame[];
}

export interface PairingGame {
  /** A withdrawn player's forfeit has none. */
  id?: string;
  /** Who moved first. */
  first?: string;
  /** In the order of the pairing's `playerIds`. An open game has none. */
  points?: number[];
  /** The game's own, in the same order, if the tournament goes by them. */
  scores?: number[];
  /** Those who did not come. With any, a game of two was not played. */
  forfeited?: string[];
  /** Those who had withdrawn from its table, and had no seat in it. */
  without?: string[];
  /** What a player has reported, while that waits. */
  report?: { reporterId: string; points: number[] };
}
