import { Type } from '@sinclair/typebox';
import { defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, uuid } from '../fields.js';
import { fillSeat, GameOpened } from '../games/bids.js';
import { rulesOf } from '../games/referee.js';
import { isOnBoard, playerOf } from '../state.js';
import { listed, nameOf } from '../wording.js';
import {
  changeGames,
  isOut,
  MOST_SEATS_AT_A_TABLE,
  nextSeatsIn,
  pairingId,
  pairingText,
  placeOfPairing,
  seatedAt,
  seatingOf,
  theGameAndPairing,
  tournamentOf,
  wantsAGame,
} from './records.js';
import { sharesByForfeit } from './shares.js';
import { fewestSeats } from './tables.js';

const leaving = exactly({
  pairing: pairingId,
  playerIds: Type.Array(uuid, { minItems: 1, maxItems: MOST_SEATS_AT_A_TABLE }),
});

const PairingForfeited = defineEvent({
  type: 'PairingForfeited',
  shape: leaving,
  refers: ({ pairing, playerIds }) => ({ pairings: [pairing], players: playerIds }),
  evolve: (state, { pairing, playerIds: leavers }) =>
    changeGames(state, pairing, ({ games, playerIds, length, gone = [] }) => {
      const forfeited = [...gone, ...leavers];
      const points = sharesByForfeit(playerIds, forfeited);
      return [
        ...games,
        ...Array.from({ length: Math.max(1, length - games.length) }, () => ({ points, forfeited })),
      ];
    }),
  sentence: ({ pairing, playerIds }, page) =>
    `${listed(playerIds.map((playerId) => nameOf({ playerId }, page)))} had withdrawn, and forfeited ${pairingText(pairing)}.`,
});

const TableLeft = defineEvent({
  type: 'TableLeft',
  shape: leaving,
  refers: ({ pairing, playerIds }) => ({ pairings: [pairing], players: playerIds }),
  evolve(state, { pairing: id, playerIds }) {
    const pairing = state.pairings.get(id);
    if (pairing) state.pairings.set(id, { ...pairing, gone: [...(pairing.gone ?? []), ...playerIds] });
  },
  sentence: ({ pairing, playerIds }, page) =>
    `${listed(playerIds.map((playerId) => nameOf({ playerId }, page)))} had withdrawn, and their table in ${pairingText(pairing)} plays on without them.`,
});

/**
 * Opens a pairing's next game, if one is due. A withdrawn player first leaves the table, or forfeits the rest of its games if
 * too few would remain.
 */
const playPairing = defineCommand<{
  type: 'PlayPairing';
  pairing: string;
  gameId: string;
  commitment: string;
}>({
  type: 'PlayPairing',
  givenBy: 'system',
  needs: (command) => ({
    ...theGameAndPairing(command),
    tournaments: [placeOfPairing(command.pairing).label],
  }),
  creates: 'games',
  thenNeeds: (state, { pairing }) => [{ players: state.pairings.get(pairing)?.playerIds }],
  *decide(state, { pairing: id, gameId, commitment }, context) {
    const [tournament, pairing] = [tournamentOf(state, placeOfPairing(id).label), state.pairings.get(id)];
    if (tournament.status !== 'running' || !pairing || !wantsAGame(pairing)) return;
    const seated = seatedAt(pairing);
    const gone = seated.filter((playerId) =>
      pairing.excused?.includes(playerId)
        ? !isOnBoard(playerOf(state, playerId))
        : isOut(state, tournament, playerId),
    );
    const seating = seatingOf(tournament);
    const playsOn = seated.length - gone.length >= fewestSeats(seating);
    if (gone.length > 0)
      return yield (playsOn ? TableLeft : PairingForfeited).of({ pairing: id, playerIds: gone });

    const { kind, rules, smallerTable, turnSeconds } = tournament;
    if (rules === undefined || state.games.get(gameId)) return;
    if (!context.replay) rulesOf(context.games, { kind, rules });
    yield GameOpened.of({
      gameId,
      kind,
      rules,
      commitment,
      seats: seated.length,
      turnSeconds,
      debug: false,
      terms: seated.length < seating.seats ? smallerTable?.terms : tournament.terms,
      pairing: id,
    });
    for (const playerId of nextSeatsIn(pairing)) yield* fillSeat(state, { gameId, playerId }, 0, context);
  },
  beginsWith: [GameOpened.type, PairingForfeited.type, TableLeft.type],
  recognise([first]) {
    const { pairing, gameId = '', commitment = '' } = first.data as Partial<Record<string, string>>;
    return pairing === undefined ? undefined : { pairing, gameId, commitment };
  },
});

export const PAIRING_GAMES = { events: [PairingForfeited, TableLeft], commands: [playPairing] };
