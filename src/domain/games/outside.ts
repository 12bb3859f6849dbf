// Results of games that were played elsewhere.
import { type Static, Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand, recognisedBy } from '../command.js';
import { defineEvent, type NewEvent, theGame, theGameAndPlayer } from '../event.js';
import { exactly, hex32, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { checkSecondThoughtsLeft } from '../players/second-thoughts.js';
import { invalidField, Refusal } from '../refusal.js';
import { keyOf } from '../rights.js';
import {
  changed,
  changeGame,
  changePlayer,
  eligiblePlayerOf,
  type Game,
  gameOf,
  isOpen,
  isOverdue,
  leagueOf,
  type LeagueState,
  playerOf,
  type Result,
  type Side,
} from '../state.js';
import {
  isPlayedBy,
  noteOpening,
  noteReport,
  openRoundIds,
  openRoundOf,
  pairingId,
  pairingText,
  placeOfPairing,
  theGameAndPairing,
  tournamentOf,
  wantsAGame,
} from '../tournaments/records.js';
import { listed, nameOf, oneLine, withNote } from '../wording.js';
import { checkLeagueOpen, checkRoomForAGame } from './allowance.js';
import { aGameOf, anyKind } from './kinds.js';
import { cancellation, GameCancelled } from './leaving.js';
import type { SeatResult } from './results.js';
import { GamePlayed } from './settlement.js';
import { seatOf, turnFrom } from './turns.js';

const players = Type.Array(uuid, { minItems: 1, maxItems: LIMITS.seats });

const entered = exactly({
  gameId: uuid,
  kind: anyKind,
  sides: Type.Array(
    exactly({ playerIds: players, place: whole(1, LIMITS.seats), scoreDigest: Type.Optional(hex32) }),
    { minItems: 2, maxItems: LIMITS.seats },
  ),
  noteDigest: Type.Optional(hex32),
  /** A player's report, which the other sides have `turnSeconds` to confirm. */
  reporterId: Type.Optional(uuid),
  turnSeconds: whole(1, LIMITS.turnSeconds),
  pairing: Type.Optional(pairingId),
  forfeited: Type.Optional(players),
});

const everybodyIn = (sides: readonly Side[]): string[] => sides.flatMap(({ playerIds }) => playerIds);

const sideOf = (sides: readonly Side[], playerId?: string): string[] =>
  sides.find(({ playerIds }) => playerIds.includes(playerId ?? ''))?.playerIds ?? [];

export const ResultEntered = defineEvent({
  type: 'ResultEntered',
  shape: entered,
  refers: (data) => ({ ...theGameAndPairing(data), players: everybodyIn(data.sides) }),
  creates: 'games',
  texts: ({ noteDigest, sides }) =>
    [noteDigest, ...sides.map(({ scoreDigest }) => scoreDigest)].map((digest) => ({ is: 'note', digest })),
  evolve(state, data, { atMs }) {
    const { gameId: id, kind, sides, noteDigest, reporterId, turnSeconds, pairing, forfeited = [] } = data;
    const seats = everybodyIn(sides).map((playerId) =>
      forfeited.includes(playerId) ? { playerId, forfeited: true as const } : { playerId },
    );
    const toMove = seats.flatMap(({ playerId }, seat) =>
      sideOf(sides, reporterId).includes(playerId) ? [] : seat,
    );
    state.games.set(id, {
      id,
      kind,
      rules: 0,
      status: 'reported',
      bid: 0,
      commitment: '',
      debug: false,
      capacity: seats.length,
      turnSeconds,
      seats,
      turn: 1,
      toMove,
      firstSeat: 0,
      round: 1,
      openedAtMs: atMs,
      ...turnFrom(data, atMs),
      pairing,
      outside: { sides, noteDigest, reporterId },
    });
    noteOpening(state, pairing, id);
    if (reporterId === undefined) return;
    const game = gameOf(state, id);
    noteReport(state, game, reporterId, resultsOf(game));
    const held =
      pairing === undefined ? { gameId: id, bid: 0 } : { gameId: id, bid: 0, uncounted: true as const };
    changePlayer(state, reporterId, { bids: [...playerOf(state, reporterId).bids, held] });
  },
  sentence({ kind, sides, noteDigest = '', reporterId, pairing }, page) {
    const places = sides
      .toSorted((a, b) => a.place - b.place)
      .map(({ playerIds, place, scoreDigest = '' }) => {
        const score = page.texts[scoreDigest];
        return `${place}. ${listed(playerIds.map((playerId) => nameOf({ playerId }, page)))}${score === undefined ? '' : ` (${oneLine(score)})`}`;
      });
    const way =
      reporterId === undefined ? 'entered' : `reported by ${nameOf({ playerId: reporterId }, page)}`;
    return withNote(
      `A ${aGameOf(kind, page)}${pairing ? ` in ${pairingText(pairing)}` : ''} was ${way}: ${places.join('; ')}.`,
      page.texts[noteDigest],
    );
  },
});

const ResultConfirmed = defineEvent({
  type: 'ResultConfirmed',
  /** With no player, an organiser confirmed it for all. */
  shape: exactly({ gameId: uuid, playerId: Type.Optional(uuid) }),
  refers: theGameAndPlayer,
  evolve: (state, { gameId, playerId }) =>
    changeGame(state, gameId, (game) => {
      const side = sideOf(game.outside?.sides ?? [], playerId);
      return changed(game, {
        toMove: game.toMove.filter(
          (seat) => playerId !== undefined && !side.includes(game.seats[seat]?.playerId ?? ''),
        ),
      });
    }),
  sentence: ({ playerId }, page) =>
    playerId === undefined
      ? 'A reported result was confirmed.'
      : `${nameOf({ playerId }, page)} confirmed a reported result.`,
});

/** The best place wins, or ties if it is shared. Whoever forfeited loses. */
function resultsOf({ seats, outside }: Game): SeatResult[] {
  const isOut = (playerId: string): boolean =>
    seats.some((seat) => seat.playerId === playerId && seat.forfeited);
  const there = (outside?.sides ?? []).filter(({ playerIds }) => !playerIds.some(isOut));
  const best = there.filter(({ place }) => there.every((other) => other.place >= place));
  const resultOf = (playerId: string): Result =>
    everybodyIn(best).includes(playerId) ? (best.length > 1 ? 'tie' : 'win') : 'loss';
  return seats.map(({ playerId }) => ({ playerId, result: resultOf(playerId) }));
}

export function outsideEnd(game: Game): NewEvent {
  return GamePlayed.of({ gameId: game.id, kind: game.kind, results: resultsOf(game) });
}

export type EnterResult = { type: 'EnterResult'; tournament?: string } & Omit<
  Static<typeof entered>,
  'reporterId' | 'turnSeconds' | 'pairing'
>;

/** The pairing that waits for a game of these players. */
function pairingFor(state: LeagueState, label: string, { kind, sides }: EnterResult): string {
  const tournament = tournamentOf(state, label);
  if (tournament.kind !== kind || tournament.rules !== undefined)
    throw new Refusal(
      'wrong-game',
      tournament.rules === undefined
        ? `This tournament is of ${tournament.kind}.`
        : "This tournament's games are played here.",
    );
  const playerIds = everybodyIn(sides);
  const found = openRoundOf(state, tournament).find(
    (pairing) => wantsAGame(pairing) && isPlayedBy(pairing, playerIds),
  );
  if (!found || playerIds.some((id) => tournament.withdrawn.includes(id) && !found.excused?.includes(id)))
    throw new Refusal('not-paired', 'No pairing of this tournament waits for a game between these players.');
  return found.id;
}

function checkSides(state: LeagueState, { sides, forfeited, tournament }: EnterResult): void {
  const playerIds = everybodyIn(sides);
  if (playerIds.length > LIMITS.seats || new Set(playerIds).size < playerIds.length)
    throw invalidField('sides', `sides must have at most ${LIMITS.seats} players, each once.`);
  for (const playerId of playerIds) eligiblePlayerOf(state, playerId);
  if (forfeited && (tournament === undefined || forfeited.some((id) => !playerIds.includes(id))))
    throw invalidField('forfeited', "forfeited is for a tournament's game, and names its players.");
}

const enterResult = defineCommand<EnterResult>({
  type: 'EnterResult',
  givenBy: 'organiser',
  alsoBy: 'scorer',
  playerMay: (_state, { sides, forfeited }, playerId) => !forfeited && everybodyIn(sides).includes(playerId),
  needs: ({ gameId, sides, tournament }) => ({
    games: [gameId],
    players: everybodyIn(sides),
    tournaments: tournament === undefined ? [] : [tournament],
  }),
  creates: 'games',
  thenNeeds: (state, { tournament }) =>
    tournament === undefined ? [] : [{ pairings: openRoundIds(state.tournaments.get(tournament)) }],
  *decide(state, command, context) {
    const { gameId, kind, sides, noteDigest, forfeited, tournament } = command;
    const reporterId = keyOf(state, context.actor)?.playerId;
    const { outsideGames, turnSeconds } =
      tournament === undefined ? leagueOf(state) : { ...leagueOf(state), ...tournamentOf(state, tournament) };
    if (state.games.get(gameId)) throw invalidField('gameId', `Game ${gameId} exists already.`);
    if (tournament === undefined && !outsideGames.some((game) => game.kind === kind))
      throw new Refusal(
        'game-not-offered',
        `This league takes no results of ${kind}. An organiser can add it to outsideGames.`,
      );
    checkSides(state, command);
    if (tournament === undefined) checkLeagueOpen(state, 'results');
    if (tournament === undefined && reporterId !== undefined) checkRoomForAGame(playerOf(state, reporterId));
    if (reporterId !== undefined) checkSecondThoughtsLeft(playerOf(state, reporterId), context);
    const pairing = tournament === undefined ? undefined : pairingFor(state, tournament, command);
    yield ResultEntered.of({ gameId, kind, sides, noteDigest, reporterId, turnSeconds, pairing, forfeited });
    if (reporterId === undefined) yield outsideEnd(gameOf(state, gameId));
  },
  beginsWith: [ResultEntered.type],
  recognise([first]) {
    const data = ResultEntered.dataOf(first);
    return data && { ...data, tournament: data.pairing && placeOfPairing(data.pairing).label };
  },
});

/** A player's key must be of one of its players. */
function reportedGameOf(
  state: LeagueState,
  gameId: string,
  { actor, nowMs }: Context,
): { game: Game; playerId?: string } {
  const game = gameOf(state, gameId);
  const playerId = keyOf(state, actor)?.playerId;
  if (!game.outside)
    throw new Refusal('wrong-game', 'This game was played here, so its result needs nobody’s word.');
  if (!isOpen(game) || isOverdue(game, nowMs))
    throw new Refusal(
      'game-over',
      `This game is ${isOpen(game) ? 'past its deadline' : `already ${game.status}`}.`,
    );
  if (playerId !== undefined && seatOf(game, playerId) < 0)
    throw new Refusal('not-seated', 'Only its players and organisers have a say in a result.');
  return { game, playerId };
}

function* confirm(state: LeagueState, { gameId }: { gameId: string }, context: Context): Decision {
  const { game, playerId } = reportedGameOf(state, gameId, context);
  if (playerId !== undefined && !game.toMove.includes(seatOf(game, playerId)))
    throw new Refusal('not-your-turn', 'Your side has had its say. The others must confirm this result.');
  for (const seat of game.seats) eligiblePlayerOf(state, seat.playerId);
  yield ResultConfirmed.of({ gameId, playerId });
  if (gameOf(state, gameId).toMove.length === 0) yield outsideEnd(game);
}

const onAReport = {
  givenBy: 'organiser',
  playerMay: () => true,
  needs: theGame,
  plays: ({ gameId }: { gameId: string }) => gameId,
} as const;

const confirmResult = defineCommand<{ type: 'ConfirmResult'; gameId: string }>({
  type: 'ConfirmResult',
  ...onAReport,
  decide: confirm,
  ...recognisedBy(ResultConfirmed),
});

const rejectResult = defineCommand<{ type: 'RejectResult'; gameId: string }>({
  type: 'RejectResult',
  ...onAReport,
  decide: (state, { gameId }, context) => [
    cancellation(reportedGameOf(state, gameId, context).game, 'rejected', context),
  ],
  beginsWith: [GameCancelled.type],
  recognise: ([first]) =>
    GameCancelled.dataOf(first)?.reason === 'rejected' ? GameCancelled.dataOf(first) : undefined,
});

export const OUTSIDE = {
  events: [ResultEntered, ResultConfirmed],
  commands: [enterResult, confirmResult, rejectResult],
};
