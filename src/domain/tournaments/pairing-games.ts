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
  nextFirstIn,
  pairingId,
  pairingText,
  placeOfPairing,
  theGameAndPairing,
  tournamentOf,
  wantsAGame,
} from './records.js';

const PairingForfeited = defineEvent({
  type: 'PairingForfeited',
  shape: exactly({ pairing: pairingId, playerIds: Type.Array(uuid, { minItems: 1, maxItems: 2 }) }),
  refers: ({ pairing, playerIds }) => ({ pairings: [pairing], players: playerIds }),
  evolve: (state, { pairing, playerIds: gone }) =>
    changeGames(state, pairing, ({ games, playerIds, length }) => {
      const points = playerIds.map((id) => Number(!gone.includes(id)));
      return [
        ...games,
        ...Array.from({ length: Math.max(1, length - games.length) }, () => ({ points, forfeited: gone })),
      ];
    }),
  sentence: ({ pairing, playerIds }, page) =>
    `${listed(playerIds.map((playerId) => nameOf({ playerId }, page)))} had withdrawn, and forfeited ${pairingText(pairing)}.`,
});

/** Opens a pairing's next game, or has a withdrawn player forfeit the rest. It does nothing if neither is due. */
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
    const gone = pairing.playerIds.filter((playerId) =>
      pairing.excused?.includes(playerId)
        ? !isOnBoard(playerOf(state, playerId))
        : isOut(state, tournament, playerId),
    );
    if (gone.length > 0) return yield PairingForfeited.of({ pairing: id, playerIds: gone });

    const { kind, rules, terms, turnSeconds } = tournament;
    if (rules === undefined || state.games.get(gameId)) return;
    if (!context.replay) rulesOf(context.games, { kind, rules });
    yield GameOpened.of({
      gameId,
      kind,
      rules,
      commitment,
      seats: 2,
      turnSeconds,
      debug: false,
      terms,
      pairing: id,
    });
    const { playerIds } = pairing;
    for (const playerId of nextFirstIn(pairing) === playerIds[0] ? playerIds : playerIds.toReversed())
      yield* fillSeat(state, { gameId, playerId }, 0, context);
  },
  beginsWith: [GameOpened.type, PairingForfeited.type],
  recognise([first]) {
    const { pairing, gameId = '', commitment = '' } = first.data as Partial<Record<string, string>>;
    return pairing === undefined ? undefined : { pairing, gameId, commitment };
  },
});

export const PAIRING_GAMES = { events: [PairingForfeited], commands: [playPairing] };
