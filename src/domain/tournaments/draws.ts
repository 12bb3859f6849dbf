// What opening a round and drawing it anew have in common.
import { Type } from '@sinclair/typebox';
import { uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import type { LeagueState, References } from '../state.js';
import { entrants, tournamentLabel } from './entries.js';
import { nextRound, type PreparedRound } from './formats.js';
import {
  changeTournament,
  isOut,
  MOST_SEATS_AT_A_TABLE,
  type Pairing,
  pairingIdsOf,
  roundIds,
  seatingOf,
  type Tournament,
  tournamentOf,
} from './records.js';
import { fewestSeats } from './tables.js';

export interface Draw {
  label: string;
  round: number;
  pairings: string[][];
  absent?: string[];
}

/** A command that may pair a round. A large one is worked out before it, outside the league's lock. */
export interface Drawing {
  label: string;
  prepared?: PreparedRound;
}

export const DRAW_FIELDS = {
  label: tournamentLabel,
  round: whole(1),
  pairings: Type.Array(Type.Array(uuid, { maxItems: MOST_SEATS_AT_A_TABLE }), { maxItems: LIMITS.entrants }),
  absent: Type.Optional(entrants),
};

export function theDraw({ label, round, pairings }: Draw): References {
  return { tournaments: [label], pairings: roundIds(label, round, pairings.length) };
}

export function* playersAndPairings(state: LeagueState, { label }: { label: string }): Iterable<References> {
  const tournament = state.tournaments.get(label);
  yield { players: tournament?.playerIds, pairings: pairingIdsOf(tournament).flat() };
}

export function setPairing(
  state: LeagueState,
  tournament: Tournament,
  id: string,
  playerIds: string[],
): void {
  const { format, edition, scoring, gamesPerPairing: length } = tournament;
  state.pairings.set(id, {
    id,
    playerIds,
    edition,
    length,
    knockout: format === 'knockout' || undefined,
    scoring,
    games: [],
  });
}

export function setRound(state: LeagueState, { label, round, pairings, absent }: Draw): void {
  const tournament = tournamentOf(state, label);
  const { sizes, leftOut } = tournament;
  changeTournament(state, label, {
    sizes: [...sizes.slice(0, round - 1), pairings.length],
    leftOut: (absent ?? leftOut) && { ...leftOut, [round]: absent ?? [] },
  });
  for (const [index, id] of roundIds(label, round, pairings.length).entries())
    setPairing(state, tournament, id, pairings[index] ?? []);
}

export function stillIn(state: LeagueState, tournament: Tournament): string[] {
  return tournament.playerIds.filter((id) => !isOut(state, tournament, id));
}

/** Those of `playerIds` who have not asked to miss this round. */
export function presentIn(
  { absences = [] }: Tournament,
  round: number,
  playerIds: readonly string[],
): string[] {
  const away = new Set(absences.flatMap((each) => (each.round === round ? each.playerId : [])));
  return playerIds.filter((id) => !away.has(id));
}

export function drawWith(
  state: LeagueState,
  tournament: Tournament,
  round: number,
  pairings: string[][],
): Draw {
  const paired = new Set(pairings.flat());
  const absent =
    tournament.format === 'swiss' ? stillIn(state, tournament).filter((id) => !paired.has(id)) : [];
  return { label: tournament.label, round, pairings, absent: absent.length > 0 ? absent : undefined };
}

/** The round that follows `rounds`, if there is one. */
export function drawAfter(
  state: LeagueState,
  tournament: Tournament,
  rounds: readonly Pairing[][],
  recorded?: string[][],
  prepared?: PreparedRound,
): Draw | undefined {
  const [round, playerIds] = [rounds.length + 1, stillIn(state, tournament)];
  if (round > (tournament.rounds ?? 0)) return undefined;
  const present = presentIn(tournament, round, playerIds);
  const fewest = fewestSeats(seatingOf(tournament));
  // Those who are absent will be back, so their absence ends nothing.
  const pairings =
    present.length < fewest && playerIds.length >= fewest
      ? present.map((id) => [id])
      : nextRound(tournament, rounds, present, recorded, prepared);
  return pairings && drawWith(state, tournament, round, pairings);
}
