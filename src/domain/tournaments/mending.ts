// What a void does to its tournament, and how a knockout's bracket grows back.
import { Type } from '@sinclair/typebox';
import type { Context, Decision } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, uuid } from '../fields.js';
import { cancellation } from '../games/leaving.js';
import { Refusal } from '../refusal.js';
import { gameOf, type LeagueState, playerOf, type References } from '../state.js';
import { listed, nameOf } from '../wording.js';
import { setPairing } from './draws.js';
import { nextRound } from './formats.js';
import {
  boardText,
  changeTournament,
  checkRoomToRun,
  hasAResult,
  isOfFirstEdition,
  openGamesIn,
  type Pairing,
  pairingId,
  placeOfPairing,
  roundsOf,
  type Tournament,
  tournamentOf,
} from './records.js';

const PairingReopened = defineEvent({
  type: 'PairingReopened',
  shape: exactly({ pairing: pairingId, unmade: Type.Array(pairingId, { maxItems: 16 }) }),
  refers: ({ pairing, unmade }) => ({
    tournaments: [placeOfPairing(pairing).label],
    pairings: [pairing, ...unmade],
  }),
  evolve(state, { pairing: id, unmade }) {
    const { label, sizes, withdrawn, rules, reopened = [] } = tournamentOf(state, placeOfPairing(id).label);
    const earlier = [id, ...unmade].filter((each) => placeOfPairing(each).round < sizes.length);
    changeTournament(state, label, {
      status: 'running',
      reason: undefined,
      reopened: [...new Set([...reopened, ...earlier])],
    });
    const pairing = state.pairings.get(id);
    if (pairing && rules === undefined)
      state.pairings.set(id, {
        ...pairing,
        excused: pairing.playerIds.filter((each) => withdrawn.includes(each)),
      });
    for (const later of pairingsAt(state, unmade))
      state.pairings.set(later.id, { ...later, playerIds: [], games: [], unmade: true });
  },
  sentence: ({ pairing, unmade }) =>
    `The pairing on ${boardText(pairing)} waits for a result again${unmade.length > 0 ? ', and what it had led to was unmade' : ''}.`,
});

export const PairingRemade = defineEvent({
  type: 'PairingRemade',
  shape: exactly({ pairing: pairingId, playerIds: Type.Array(uuid, { maxItems: 2 }) }),
  refers: ({ pairing, playerIds }) => ({
    tournaments: [placeOfPairing(pairing).label],
    pairings: [pairing],
    players: playerIds,
  }),
  evolve: (state, { pairing, playerIds }) =>
    setPairing(state, tournamentOf(state, placeOfPairing(pairing).label), pairing, playerIds),
  sentence: ({ pairing, playerIds }, page) =>
    `The pairing on ${boardText(pairing)} was made again, with ${listed(playerIds.map((playerId) => nameOf({ playerId }, page))) || 'nobody'}.`,
});

function pairingsAt(state: LeagueState, ids: readonly string[]): Pairing[] {
  return ids.flatMap((id) => state.pairings.get(id) ?? []);
}

/** In a knockout, the pairings so far on the way from this one to the final. */
function idsLedTo({ label, format, sizes }: Tournament, id: string): string[] {
  const { round, board } = placeOfPairing(id);
  const later = format === 'knockout' ? sizes.slice(round) : [];
  return later.map((_, step) => `${label}/${round + step + 1}/${Math.ceil(board / 2 ** (step + 1))}`);
}

export function* neededToReopen(state: LeagueState, id: string): Iterable<References> {
  const { label } = placeOfPairing(id);
  yield { tournaments: [label] };
  const pairings = idsLedTo(tournamentOf(state, label), id);
  yield { pairings };
  const later = pairingsAt(state, pairings);
  yield { games: openGamesIn(later), players: later.flatMap(({ playerIds }) => playerIds) };
}

/** Follows the void of one of this pairing's games. */
export function* reopen(state: LeagueState, id: string, context: Context): Decision {
  const { label, round } = placeOfPairing(id);
  const tournament = tournamentOf(state, label);
  const { status, sizes } = tournament;
  if (status === 'cancelled') return;
  // The first edition wrote nothing for a void in the present round.
  if (isOfFirstEdition(tournament) && status === 'running' && round === sizes.length) return;
  if (status === 'finished') checkRoomToRun(state);
  const later = pairingsAt(state, idsLedTo(tournament, id));
  const played = later.findLast(hasAResult);
  if (played) {
    const names = listed(played.playerIds.map((playerId) => playerOf(state, playerId).name));
    throw new Refusal(
      'not-voidable',
      `This game led to ${boardText(played.id)}, between ${names}, which has a result. Void that first.`,
    );
  }
  yield PairingReopened.of({ pairing: id, unmade: later.map((each) => each.id) });
  for (const gameId of openGamesIn(later)) yield cancellation(gameOf(state, gameId), 'tournament', context);
}

/** Makes these pairings of one round again, from the rounds before it. */
export function* remake(state: LeagueState, tournament: Tournament, unmade: readonly Pairing[]): Decision {
  const before = roundsOf(state, tournament).slice(0, placeOfPairing(unmade[0]?.id ?? '').round - 1);
  const round = nextRound(tournament, before, tournament.playerIds);
  for (const { id } of unmade)
    yield PairingRemade.of({ pairing: id, playerIds: round?.[placeOfPairing(id).board - 1] ?? [] });
}

export const MENDING = { events: [PairingReopened, PairingRemade], commands: [] };
