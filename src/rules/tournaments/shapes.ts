import type { JsonObject } from '../fields.js';

export const TOURNAMENT_FORMATS = ['round-robin', 'swiss', 'knockout'] as const;

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;

export interface Tournament {
  label: string;
  kind: string;
  /** None, for a game that is played elsewhere. */
  rules?: number;
  terms?: JsonObject;
  format: (typeof TOURNAMENT_FORMATS)[number];
  status: (typeof TOURNAMENT_STATUSES)[number];
  /** In seeding order. */
  playerIds: string[];
  /** Since the start. */
  withdrawn: string[];
  /** As asked for, until the start settles it. */
  rounds?: number;
  gamesPerPairing: number;
  turnSeconds: number;
  startsAt?: string;
  /** How many pairings each round so far has. */
  sizes: number[];
}

/** A record of its own, so that a game's end does not rewrite its whole tournament. */
export interface Pairing {
  id: string;
  /** The first has the first move of the first game. One alone has a bye. */
  playerIds: string[];
  /** How many games it is to have. */
  length: number;
  knockout?: true;
  /** A forfeit has no id, and an open game no points. Points are in the order of `playerIds`. */
  games: { id?: string; first?: string; points?: number[] }[];
}
