import { Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand } from '../command.js';
import { defineEvent, type NewEvent, type Stamp, theGame, theGameAndPlayer } from '../event.js';
import { exactly, hex32, type JsonObject, oneOf, uuid } from '../fields.js';
import { noteSecondThought } from '../players/second-thoughts.js';
import { Refusal } from '../refusal.js';
import {
  changed,
  changeGame,
  type EndedBy,
  FORFEIT_REASONS,
  type ForfeitReason,
  type Game,
  gameOf,
  type LeagueState,
  playerOf,
} from '../state.js';
import { nameOf } from '../wording.js';
import { type Acting, actsFor, openGameOf, seatedPlayerId } from './acting.js';
import { type Draw, GameFailure, type Rules } from './game-definition.js';
import { notationOf } from './notation.js';
import { Referee } from './referee.js';
import { resultsByForfeit } from './results.js';
import { end, settleIfOver, withoutBid } from './settlement.js';
import { afterForfeit, afterMove, seatOf } from './turns.js';

const FORFEITS: Record<ForfeitReason, string> = {
  resigned: 'resigned, and forfeited the game',
  timeout: 'ran out of time, and forfeited the game',
  removed: 'forfeited the game on being removed from the league',
  banned: 'forfeited the game on being banned',
};

const CANCELLATIONS = {
  abandoned: 'because nobody moved in time',
  'rules-missing': 'because the service did not have its rules',
  'rules-failed': 'because its rules failed',
  unconfirmed: 'because its result was not confirmed',
  rejected: 'because its result was rejected',
  tournament: 'by its tournament',
  season: 'by the end of the season',
};

type Cancellation = keyof typeof CANCELLATIONS;

const SeatLeft = defineEvent({
  type: 'SeatLeft',
  shape: exactly({ gameId: uuid, playerId: uuid }),
  refers: theGameAndPlayer,
  evolve(state, { gameId, playerId }, { atMs }) {
    const game = gameOf(state, gameId);
    state.players.set(playerId, withoutBid(playerOf(state, playerId), gameId));
    noteSecondThought(state, playerId, atMs);
    state.games.set(
      gameId,
      changed(game, { seats: game.seats.filter((seat) => seat.playerId !== playerId) }),
    );
  },
  sentence: (data, page) => `${nameOf(data, page)} left a game before it began, at no cost.`,
});

export const SeatForfeited = defineEvent({
  type: 'SeatForfeited',
  shape: exactly({ gameId: uuid, playerId: uuid, reason: oneOf(FORFEIT_REASONS) }),
  refers: theGameAndPlayer,
  evolve(state, { gameId, playerId, reason }, { atMs }) {
    const { bid, pairing } = gameOf(state, gameId);
    if (reason === 'resigned' && bid === 0 && pairing === undefined) noteSecondThought(state, playerId, atMs);
    changeGame(state, gameId, (game) => changed(afterForfeit(game, playerId, atMs), { lastCause: reason }));
  },
  sentence: (data, page) => `${nameOf(data, page)} ${FORFEITS[data.reason]}.`,
});

/** What ended a cancelled game, which its event does not say. Only a removal or a ban has further events after it. */
function causeOfCancelling(
  { actor, position, commandEnd = position }: Stamp,
  reason?: Cancellation,
): EndedBy {
  if (reason === 'season') return reason;
  if (reason === 'rejected' || reason === 'tournament') return 'called-off';
  if (actor === 'system') return 'timeout';
  return commandEnd > position ? 'removed' : 'resigned';
}

export const GameCancelled = defineEvent({
  type: 'GameCancelled',
  shape: exactly({
    gameId: uuid,
    seed: Type.Optional(hex32),
    reason: Type.Optional(oneOf(Object.keys(CANCELLATIONS) as Cancellation[])),
  }),
  refers: theGame,
  reveals: ({ seed }) => seed,
  evolve(state, { gameId, seed, reason }, stamp) {
    const game = gameOf(state, gameId);
    const openerId = game.outside ? game.outside.reporterId : game.seats[0]?.playerId;
    const isTakenBack = stamp.actor !== 'system' && (reason === undefined || reason === 'rejected');
    if (isTakenBack && openerId !== undefined) noteSecondThought(state, openerId, stamp.atMs);
    const lastCause = game.lastCause === 'declined' ? 'declined' : causeOfCancelling(stamp, reason);
    end(state, changed(game, { lastCause }), { seed }, stamp);
  },
  sentence: ({ reason, seed }) =>
    // A game with no seed was played elsewhere, and had no bids.
    `A game was cancelled ${reason ? CANCELLATIONS[reason] : 'before it began'}${seed === undefined || reason === 'tournament' ? '' : ', and its bids were freed'}.`,
});

export function cancellation(game: Game, reason: Cancellation | undefined, context: Context): NewEvent {
  return GameCancelled.of({ gameId: game.id, seed: game.outside ? undefined : context.seedOf(game), reason });
}

/** Whether a deadline or a seat's leaving could be the cause. Other cancellations have commands of their own. */
export function isOfLeaving(event: NewEvent): boolean {
  return !['rejected', 'tournament', 'season'].includes(GameCancelled.dataOf(event)?.reason ?? '');
}

function works(ask: () => unknown): boolean {
  try {
    ask();
    return true;
  } catch (error) {
    if (error instanceof GameFailure || error instanceof Refusal) return false;
    throw error;
  }
}

/** Each may cost its time limit. */
const MOVES_TRIED = 8;

function spreadOver<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  const picked = Array.from({ length: most }, (_, nth) =>
    Math.round((nth * (items.length - 1)) / (most - 1)),
  );
  return items.filter((_, index) => picked.includes(index));
}

/** A seat is not to blame for being late if the game lists its moves, and takes none of those that are tried. */
function couldMove(rules: Rules, game: Game, seat: number, context: Context): boolean {
  const legal = context.chance(game, (draw) => ({ moves: new Referee(rules, game, draw).legalMoves(seat) }));
  const toMoveAfter = (move: JsonObject, draw: Draw): number[] => {
    const logged = new Referee(rules, game, draw).log(seat, { move });
    return new Referee(rules, afterMove(game, seat, logged, 0), draw).toMove();
  };
  const isTaken = (move: JsonObject): boolean =>
    works(() => context.chance(game, (draw) => toMoveAfter(move, draw)));
  return !legal.moves || spreadOver(legal.moves, MOVES_TRIED).some(isTaken);
}

/** Why a game of one's own cannot be judged. A replay cannot tell what a service had loaded, and takes its word. */
function faultOfRules(
  game: Game,
  leavers: readonly string[],
  reason: ForfeitReason,
  context: Context,
): Cancellation | undefined {
  if (reason === 'resigned' || context.games.isBuiltIn(game.kind)) return undefined;
  if (context.replay) {
    const recorded = GameCancelled.dataOf(context.replay.next);
    return recorded?.gameId === game.id && recorded.reason?.startsWith('rules-')
      ? recorded.reason
      : undefined;
  }
  const rules = context.games.find(game);
  if (!rules) return 'rules-missing';
  if (game.status === 'waiting') return undefined;
  const left = leavers.reduce((rest, playerId) => afterForfeit(rest, playerId, context.nowMs), game);
  const late = reason === 'timeout' ? leavers.map((playerId) => seatOf(game, playerId)) : [];
  const hasASay = !resultsByForfeit(left) || rules.forfeit !== undefined;
  const isSound = works(() => {
    if (!late.every((seat) => couldMove(rules, game, seat, context))) throw new GameFailure('No move works.');
    if (hasASay) context.chance(game, (draw) => new Referee(rules, left, draw).toMove());
  });
  return isSound ? undefined : 'rules-failed';
}

/** Takes players out of a game. Only a resignation may be refused, since a refused timeout would block the league. */
export function* leaveGame(
  state: LeagueState,
  game: Game,
  leavers: readonly string[],
  reason: ForfeitReason,
  context: Context,
): Decision {
  if (game.outside) return yield cancellation(game, 'unconfirmed', context);
  const gameId = game.id;
  const isDeserted =
    leavers.length > 1 && game.seats.every((seat) => seat.forfeited ?? leavers.includes(seat.playerId));
  const fault = faultOfRules(game, leavers, reason, context);
  const openerLeaves = game.status === 'waiting' && leavers.includes(game.seats[0]?.playerId ?? '');
  if (fault || isDeserted || openerLeaves) {
    yield cancellation(game, fault ?? (isDeserted ? 'abandoned' : undefined), context);
  } else if (game.status === 'waiting') {
    for (const playerId of leavers) yield SeatLeft.of({ gameId, playerId });
  } else {
    for (const playerId of leavers) yield SeatForfeited.of({ gameId, playerId, reason });
    const left = gameOf(state, gameId);
    if (!resultsByForfeit(left)) yield* notationOf(context.games, game).afterForfeit(left, context);
    yield* settleIfOver(state, gameId, context);
  }
}

/** Takes a player out of all their open games. */
export function* leaveEveryGame(
  state: LeagueState,
  playerId: string,
  reason: ForfeitReason,
  context: Context,
): Decision {
  for (const { gameId } of playerOf(state, playerId).bids) {
    const game = gameOf(state, gameId);
    const forfeited = game.seats.some((seat) => seat.playerId === playerId && seat.forfeited);
    if (!forfeited) yield* leaveGame(state, game, [playerId], reason, context);
  }
}

const resign = defineCommand<{ type: 'Resign' } & Acting>({
  type: 'Resign',
  givenBy: 'organiser',
  playerMay: actsFor,
  needs: theGameAndPlayer,
  plays: ({ gameId }) => gameId,
  decide(state, command, context) {
    const game = openGameOf(state, command.gameId, context);
    return leaveGame(state, game, [seatedPlayerId(game, command)], 'resigned', context);
  },
  beginsWith: [SeatLeft.type, SeatForfeited.type, GameCancelled.type],
  recognise([first], state) {
    if (first.actor === 'system' || !isOfLeaving(first)) return undefined;
    const { gameId, playerId } = first.data as Acting;
    return { gameId, playerId: playerId ?? gameOf(state, gameId).seats[0]?.playerId };
  },
});

export const LEAVING = { events: [SeatLeft, SeatForfeited, GameCancelled], commands: [resign] };
