import { Type } from '@sinclair/typebox';
import { type Context, defineCommand } from '../command.js';
import { defineEvent, theGame, theNote } from '../event.js';
import { exactly, hex32, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { pointsOfGame } from '../players/points.js';
import { Refusal, type RefusalCode } from '../refusal.js';
import {
  availablePoints,
  changed,
  type Game,
  gameOf,
  isAgainstComputer,
  isOpen,
  leagueOf,
  type LeagueState,
  type Player,
  playerOf,
} from '../state.js';
import { neededToReopen, reopen } from '../tournaments/mending.js';
import { dropFromPairing } from '../tournaments/records.js';
import { counted, withNote } from '../wording.js';
import { withCount } from './settlement.js';

export const MOST_GAMES_IN_A_VOID = 10_000;

/** Why one game cannot be voided. */
export const REFUSALS_OF_A_VOID: RefusalCode[] = [
  'game-not-found',
  'game-over',
  'not-voidable',
  'not-enough-points',
  'limit-exceeded',
];

export const GameVoided = defineEvent({
  type: 'GameVoided',
  /** `untaken` is there, though perhaps empty, wherever a whole void would have been refused. */
  shape: exactly({
    gameId: uuid,
    noteDigest: hex32,
    untaken: Type.Optional(
      Type.Array(exactly({ playerId: uuid, points: whole(1) }), { maxItems: LIMITS.seats }),
    ),
  }),
  refers: theGame,
  texts: theNote,
  evolve(state, { gameId, untaken }) {
    const game = gameOf(state, gameId);
    for (const { playerId, result } of game.seats) {
      state.players.set(playerId, withCount(playerOf(state, playerId), game, result, -1));
    }
    state.games.set(gameId, changed(game, { status: 'voided', untaken }));
    dropFromPairing(state, game);
  },
  sentence({ noteDigest, untaken = [] }, { texts }) {
    const points = untaken.reduce((sum, seat) => sum + seat.points, 0);
    const rest = points > 0 ? ` ${counted(points, 'point')} could not be taken back.` : '';
    return withNote(`A game was voided, so it no longer counts.${rest}`, texts[noteDigest]);
  },
});

/** Why what a player won, or lost, cannot be reversed in full. */
function obstacle(player: Player, won: number): Refusal | undefined {
  if (player.status !== 'active') {
    return new Refusal('not-voidable', 'A player of this game was removed. A partial void passes over them.');
  }
  if (won <= availablePoints(player)) return undefined;
  const shortfall = `${won} points from ${player.name}, who has ${availablePoints(player)} available`;
  return new Refusal(
    'not-enough-points',
    `Voiding would take ${shortfall}. A partial void takes what is there.`,
  );
}

function checkRoom(player: Player, gain: number, { replay }: Context): void {
  if (replay || gain <= 0 || player.points + gain <= LIMITS.pointsAfterVoid) return;
  const excess = `raise ${player.name} above 8 × 10^15 points, where sums stop being exact`;
  throw new Refusal('limit-exceeded', `Voiding would ${excess}. Take some away by a correction first.`);
}

/** What each seat gets, or below 0 gives. Between players no points are made: the losers share what was taken. */
function reversals(state: LeagueState, game: Game): number[] {
  const seats = game.seats.map(({ playerId, delta = 0 }) => {
    const player = playerOf(state, playerId);
    const isThere = player.status === 'active';
    return {
      taken: isThere ? Math.max(0, Math.min(delta, availablePoints(player))) : 0,
      isOwed: isThere && delta < 0,
    };
  });
  const owed = seats.filter(({ isOwed }) => isOwed).length;
  const taken = seats.reduce((sum, seat) => sum + seat.taken, 0);
  const pool = isAgainstComputer(game) ? game.bid : Math.min(taken, owed * game.bid);
  let remainder = pool % owed;
  return seats.map((seat) =>
    seat.isOwed ? Math.floor(pool / owed) + Number(remainder-- > 0) : 0 - seat.taken,
  );
}

function checkStillCounts(state: LeagueState, { id, status, endedAt = 0, pairing }: Game): void {
  // A tournament's game that nobody finished is a result too: it gives both nothing.
  const isResult = pairing !== undefined && state.pairings.get(pairing)?.games.some((game) => game.id === id);
  if (status !== 'finished' && !isResult) throw new Refusal('game-over', `This game is already ${status}.`);
  // It moves no points, so a reset has taken nothing that the void would take again.
  if (pairing === undefined && endedAt < (leagueOf(state).resetAt ?? 0))
    throw new Refusal('not-voidable', 'This game belongs to a season that has ended.');
}

const voidGame = defineCommand<{ type: 'VoidGame'; gameId: string; noteDigest: string; partial?: boolean }>({
  type: 'VoidGame',
  givenBy: 'organiser',
  needs: theGame,
  *thenNeeds(state, { gameId }) {
    const pairing = state.games.get(gameId)?.pairing;
    if (pairing !== undefined) yield* neededToReopen(state, pairing);
  },
  *decide(state, { gameId, noteDigest, partial }, context) {
    const game = gameOf(state, gameId);
    if (isOpen(game))
      throw new Refusal('not-voidable', 'This game is still open. Void it once it has finished.');
    checkStillCounts(state, game);
    // Such a game can only have moved ratings, and those are worked out anew.
    const isRatingOnly =
      (game.outside ?? game.queued ?? game.pairing) !== undefined && game.seats.every(({ delta }) => !delta);
    const [refusal] = (isRatingOnly ? [] : game.seats).flatMap(
      ({ playerId, delta = 0 }) => obstacle(playerOf(state, playerId), delta) ?? [],
    );
    if (refusal && !partial) throw refusal;

    const deltas = reversals(state, game);
    const seats = game.seats.map(({ playerId, delta: won = 0 }, seat) => ({
      playerId,
      won,
      delta: deltas[seat] ?? 0,
    }));
    for (const { playerId, delta } of seats) checkRoom(playerOf(state, playerId), delta, context);
    const untaken = seats.flatMap(({ playerId, won, delta }) =>
      won + delta > 0 ? { playerId, points: won + delta } : [],
    );
    yield GameVoided.of({ gameId, noteDigest, untaken: refusal && untaken });
    for (const { playerId, delta } of seats) {
      if (delta) yield pointsOfGame(state, { playerId, delta, reason: 'void', gameId });
    }
    if (game.pairing !== undefined) yield* reopen(state, game.pairing, context);
  },
  beginsWith: [GameVoided.type],
  recognise([first]) {
    const data = GameVoided.dataOf(first);
    return data && { gameId: data.gameId, noteDigest: data.noteDigest, partial: data.untaken !== undefined };
  },
});

export const VOIDS = { events: [GameVoided], commands: [voidGame] };
