/** The bodies of the routes of ratings, seasons and tournaments. */
import type { JsonObject } from '../rules/fields.js';
import type { Season as PlannedSeason } from '../rules/state.js';
import type { Tournament as TournamentRecord } from '../rules/tournaments/records.js';
import type { Standing } from '../rules/tournaments/standings.js';

export type Award = { ref: string; note?: string } & ({ points: number } | { best: number });

export interface Side {
  playerIds: string[];
  /** 1 is best, and equal places tie. */
  place: number;
  score?: string;
}

export interface NewResult {
  kind: string;
  sides: Side[];
  note?: string;
  tournament?: string;
  /** For an organiser, in a tournament: those who did not come. */
  forfeited?: string[];
}

export interface BoardEntry {
  /** `points`, or a kind of game. */
  board: string;
  title: string;
  players: number;
}

export interface RatedPlayer {
  id: string;
  name: string;
  group?: string;
  rank: number;
  rating: number;
  mu: number;
  sigma: number;
  played: number;
  won: number;
  lost: number;
  tied: number;
}

export interface PlayerRating {
  board: string;
  title: string;
  rank: number;
  rating: number;
  played: number;
  /** The latest 200, oldest first. */
  games: { gameId: string; at: string; rating: number; change: number }[];
}

export interface Group {
  group: string;
  players: number;
  /** Of points or of ratings, to one decimal. */
  mean: number;
}

export interface NewSeason extends Omit<PlannedSeason, 'series'> {
  repeat?: 'weekly' | 'monthly';
}

export interface Season extends NewSeason {
  status: 'coming' | 'ended';
  /** Up to ten of each board's first rank. */
  winners: { board: string; playerId: string; name: string }[];
}

export interface NewTournament {
  label: string;
  kind: string;
  format: TournamentRecord['format'];
  /** In seeding order. */
  playerIds?: string[];
  rounds?: number;
  gamesPerPairing?: number;
  terms?: JsonObject;
  turnSeconds?: number;
  startsAt?: string;
}

export interface TournamentPairing {
  /** One alone has a bye. */
  playerIds: string[];
  gameIds: string[];
  /** So far, in the order of `playerIds`. */
  points: number[];
  decided: boolean;
}

export interface Tournament extends Pick<
  TournamentRecord,
  'label' | 'kind' | 'format' | 'status' | 'gamesPerPairing' | 'terms' | 'turnSeconds' | 'startsAt'
> {
  /** Its games are played elsewhere. */
  outside: boolean;
  /** How many it is to have, once it has started. */
  plannedRounds?: number;
  rounds: { pairings: TournamentPairing[] }[];
  standings: (Standing & { name: string; withdrawn: boolean })[];
}
