import { Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand } from '../command.js';
import { defineEvent, theGameAndPlayer } from '../event.js';
import { exactly, flag, hex32, jsonObject, matching, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { checkSecondThoughtsLeft } from '../players/second-thoughts.js';
import { ratingMarkOf } from '../ratings/rated-games.js';
import { invalidField, Refusal } from '../refusal.js';
import {
  changed,
  changePlayer,
  eligiblePlayerOf,
  type Game,
  gameOf,
  type HeldBid,
  isAgainstComputer,
  leagueOf,
  type LeagueState,
  playerOf,
} from '../state.js';
import { noteOpening, pairingId, pairingText, theGameAndPairing } from '../tournaments/records.js';
import { counted, nameOf, titleOf } from '../wording.js';
import { openGameOf } from './acting.js';
import { checkCanBid, checkLeagueOpen, checkOffered, noteBeginning } from './allowance.js';
import { GAMES_WITHOUT_WORDS } from './built-in/index.js';
import { awaitedGuests, largestBidOf } from './guests.js';
import { aGameOf, anyKind } from './kinds.js';
import { notationOf } from './notation.js';
import { noteInQueue } from './queue-key.js';
import { rulesOf } from './referee.js';
import { settleIfOver } from './settlement.js';
import { agreedTerms, type Offer } from './terms.js';
import { firstTurn, turnFrom } from './turns.js';

export const GameOpened = defineEvent({
  type: 'GameOpened',
  shape: exactly({
    gameId: uuid,
    rules: whole(1),
    commitment: hex32,
    seats: whole(1, LIMITS.seats),
    turnSeconds: whole(1, LIMITS.turnSeconds),
    debug: flag,
    kind: anyKind,
    terms: Type.Optional(jsonObject),
    invited: Type.Optional(Type.Array(uuid, { minItems: 1, maxItems: LIMITS.seats })),
    queued: Type.Optional(Type.Literal(true)),
    pairing: Type.Optional(pairingId),
  }),
  refers: theGameAndPairing,
  creates: 'games',
  evolve(state, data, { atMs }) {
    const { gameId: id, kind, rules, commitment, debug, seats: capacity, turnSeconds, terms } = data;
    const { invited, queued, pairing } = data;
    const lobbyTime = turnFrom(
      { turnSeconds: Math.min(turnSeconds, queued ? LIMITS.queueSeconds : Infinity) },
      atMs,
    );
    noteOpening(state, pairing, id);
    state.games.set(id, {
      id,
      kind,
      rules,
      status: 'waiting',
      bid: 0,
      commitment,
      debug,
      capacity,
      turnSeconds,
      terms,
      seats: [],
      turn: 1,
      toMove: [],
      firstSeat: 0,
      round: 1,
      openedAtMs: atMs,
      ...lobbyTime,
      invited,
      queued,
      pairing,
    });
  },
  sentence({ kind, seats, debug, terms, invited, queued, pairing }, page) {
    const manner = queued ? ', in the queue' : invited ? ', by invitation' : '';
    const way = pairing ? `, in ${pairingText(pairing)}` : manner;
    const players = seats > 1 ? ` for ${seats} players${way}` : '';
    const words = GAMES_WITHOUT_WORDS.latest(kind)?.describeTerms?.(terms) ?? '';
    const secret = debug ? ' Organisers can see its secret.' : '';
    return `A ${debug ? 'debug ' : ''}${aGameOf(kind, page)} was opened${players}${words}.${secret}`;
  },
});

export const BidPlaced = defineEvent({
  type: 'BidPlaced',
  shape: exactly({
    gameId: uuid,
    playerId: uuid,
    bid: whole(0, LIMITS.bid),
    nonce: Type.Optional(matching(/^([0-9a-fA-F]{32})?$/)),
  }),
  refers: theGameAndPlayer,
  evolve(state, { gameId, playerId, bid, nonce }, { atMs }) {
    const game = gameOf(state, gameId);
    const { bids } = playerOf(state, playerId);
    const held: HeldBid = { gameId, bid, ...ratingMarkOf(game, bids) };
    if (game.pairing !== undefined) held.uncounted = true;
    changePlayer(state, playerId, { bids: [...bids, held] });
    const seated = changed(game, { bid, seats: [...game.seats, { playerId, nonce }] });
    const next = seated.seats.length === seated.capacity ? firstTurn(seated, 0, atMs) : seated;
    state.games.set(gameId, next);
    noteInQueue(state, game, next);
    if (next.status === 'playing') noteBeginning(state, next, atMs);
  },
  sentence: (data, page) =>
    data.bid === 0
      ? `${nameOf(data, page)} took a seat in a friendly game, with no bid.`
      : `${nameOf(data, page)} bid ${counted(data.bid, 'point')}.`,
});

export interface Seating {
  gameId: string;
  playerId: string;
  nonce?: string;
}

export function* takeSeat(state: LeagueState, seating: Seating, bid: number, context: Context): Decision {
  const player = eligiblePlayerOf(state, seating.playerId);
  checkCanBid(state, player, bid, context.nowMs);
  if (!isAgainstComputer(gameOf(state, seating.gameId))) checkSecondThoughtsLeft(player, context);
  yield* fillSeat(state, seating, bid, context);
}

/** The last seat begins the game. */
export function* fillSeat(
  state: LeagueState,
  { gameId, playerId, nonce = '' }: Seating,
  bid: number,
  context: Context,
): Decision {
  yield BidPlaced.of({
    gameId,
    playerId,
    bid,
    nonce: isAgainstComputer(gameOf(state, gameId)) ? undefined : nonce,
  });

  const game = gameOf(state, gameId);
  if (game.status !== 'playing') return;
  yield* notationOf(context.games, game).begin(game, context);
  yield* settleIfOver(state, gameId, context);
}

function checkInvited(state: LeagueState, invited: readonly string[], opener: string, seats: number): void {
  if (seats < 2) throw invalidField('invited', 'A game for one takes no invited players. Leave them out.');
  for (const playerId of invited) eligiblePlayerOf(state, playerId);
  if (new Set([opener, ...invited]).size < seats)
    throw invalidField('invited', `invited must name enough other players to fill ${seats} seats.`);
}

/** It spares the opener a wait for nothing and decides no result, so a replay leaves it out. */
function checkInvitedCanPay(state: LeagueState, game: Game): void {
  const most = largestBidOf(state, awaitedGuests(game), game.capacity - 1);
  if (game.bid <= most) return;
  throw new Refusal(
    'not-enough-points',
    `The bid is ${game.bid}, but whoever is invited can pay only ${most}.`,
  );
}

export const placeBid = defineCommand<
  { type: 'PlaceBid'; commitment: string; invited?: string[] } & Seating & Offer
>({
  type: 'PlaceBid',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId && !command.debug,
  needs: ({ gameId, playerId, invited = [] }) => ({ games: [gameId], players: [playerId, ...invited] }),
  creates: 'games',
  *decide(state, command, context) {
    const { gameId, kind, commitment, debug, invited } = command;
    const { rules, seats, terms } = agreedTerms(command, context);
    checkLeagueOpen(state);
    checkOffered(state, kind);
    if (invited) checkInvited(state, invited, command.playerId, seats);
    if (state.games.get(gameId)) throw invalidField('gameId', `Game ${gameId} exists already.`);
    const { turnSeconds } = leagueOf(state);
    yield GameOpened.of({ gameId, kind, rules, commitment, seats, turnSeconds, debug, terms, invited });
    yield* takeSeat(state, command, command.bid, context);
    if (invited && !context.replay) checkInvitedCanPay(state, gameOf(state, gameId));
  },
  beginsWith: [GameOpened.type],
  recognise([first, second]) {
    const [opening, seating] = [GameOpened.dataOf(first), BidPlaced.dataOf(second)];
    if (!opening || !seating || (opening.queued ?? opening.pairing)) return undefined;
    const seats = opening.seats > 1 ? opening.seats : undefined;
    return Object.assign({}, opening, seating, { gameId: opening.gameId, seats });
  },
});

export const joinGame = defineCommand<{ type: 'JoinGame' } & Seating>({
  type: 'JoinGame',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: theGameAndPlayer,
  plays: ({ gameId }) => gameId,
  *decide(state, command, context) {
    const found = gameOf(state, command.gameId);
    if (isAgainstComputer(found)) {
      const title = titleOf(found.kind, context.games.titles);
      throw new Refusal('wrong-game', `${title} has one seat. Place a bid of your own.`);
    }
    const game = openGameOf(state, command.gameId, context);
    if (!context.replay) rulesOf(context.games, game);
    if (game.seats.some(({ playerId }) => playerId === command.playerId)) {
      throw new Refusal('already-seated', 'This player already has a seat in this game.');
    }
    if (game.status !== 'waiting')
      throw new Refusal('game-full', 'Every seat is taken. Join or open another game.');
    if (game.queued) throw new Refusal('not-invited', 'This game is joined only through the queue.');
    if (game.invited && !awaitedGuests(game).includes(command.playerId))
      throw new Refusal('not-invited', 'The seats of this game are kept for other players.');
    checkLeagueOpen(state);
    yield* takeSeat(state, command, game.bid, context);
  },
  beginsWith: [BidPlaced.type],
  recognise([first], state) {
    const seating = BidPlaced.dataOf(first);
    return state.games.get(seating?.gameId ?? '')?.queued ? undefined : seating;
  },
});

export const BIDS = { events: [GameOpened, BidPlaced], commands: [placeBid, joinGame] };
