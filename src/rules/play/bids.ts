import { Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand } from '../command.js';
import { defineEvent, theGame, theGameAndPlayer } from '../event.js';
import { exactly, flag, hex32, jsonObject, matching, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import {
  activePlayerOf,
  availablePoints,
  changed,
  changePlayer,
  gameOf,
  isAgainstComputer,
  leagueOf,
  type LeagueState,
  type Player,
  playerOf,
} from '../state.js';
import { counted, nameOf, titleOf } from '../wording.js';
import { openGameOf } from './acting.js';
import { aGameOf, anyKind, isReleasedKind, releasedKind } from './kinds.js';
import { turnGiven } from './moves.js';
import { Referee, rulesOf } from './referee.js';
import { settleIfOver } from './settlement.js';
import { type Offer, agreedTerms } from './terms.js';
import { deadlineAfter, firstTurn } from './turns.js';

const opened = {
  gameId: uuid,
  rules: whole(1),
  commitment: hex32,
  seats: whole(1, LIMITS.seats),
  turnSeconds: whole(1, LIMITS.turnSeconds),
  debug: flag,
};

export const GameOpened = defineEvent({
  type: 'GameOpened',
  shape: exactly({ ...opened, kind: anyKind, terms: Type.Optional(jsonObject) }),
  older: [
    {
      shape: exactly({
        ...opened,
        kind: releasedKind,
        dictionary: Type.Optional(matching(/^(none|[0-9a-f]{64})$/)),
      }),
      upcast(stored: { dictionary?: string }) {
        if (stored.dictionary === undefined) return stored as never;
        const { dictionary, ...data } = stored;
        return { ...data, terms: { dictionary } } as never;
      },
      downcast(data) {
        if (!isReleasedKind(data.kind)) return undefined;
        if (!data.terms) return data;
        const { terms, ...rest } = data;
        return Object.keys(terms).join() === 'dictionary' ? { ...rest, ...terms } : undefined;
      },
    },
  ],
  refers: theGame,
  creates: 'games',
  evolve(state, data, { atMs }) {
    const { gameId: id, kind, rules, commitment, debug, seats: capacity, turnSeconds, terms } = data;
    const deadlineMs = deadlineAfter(data, atMs);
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
      deadlineMs,
    });
  },
  sentence({ kind, seats, debug, terms }, page) {
    const players = seats > 1 ? ` for ${seats} players` : '';
    const words = kind === 'word-zap' && terms?.dictionary !== 'none' ? ', with real words only' : '';
    const secret = debug ? ' Organisers can see its secret.' : '';
    return `A ${debug ? 'debug ' : ''}${aGameOf(kind, page)} was opened${players}${words}.${secret}`;
  },
});

const BidPlaced = defineEvent({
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
    changePlayer(state, playerId, { bids: [...playerOf(state, playerId).bids, { gameId, bid }] });
    const next = changed(game, { bid, seats: [...game.seats, { playerId, nonce }] });
    state.games.set(gameId, next.seats.length === next.capacity ? firstTurn(next, 0, atMs) : next);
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

function checkLeagueOpen(state: LeagueState): void {
  if (leagueOf(state).closed) {
    throw new Refusal(
      'league-closed',
      'This league is closed and takes no new bids. An organiser can reopen it.',
    );
  }
}

function checkCanBid(player: Player, bid: number): void {
  if (bid > 0 && player.points > LIMITS.points) {
    throw new Refusal('limit-exceeded', 'A player with more than 10^15 points can place no more bids.');
  }
  if (player.bids.length >= LIMITS.openGamesPerPlayer) {
    const limit = `${LIMITS.openGamesPerPlayer} open games`;
    throw new Refusal('limit-exceeded', `A player may have at most ${limit}. Finish one first.`);
  }
  const available = availablePoints(player);
  if (bid > available) {
    throw new Refusal(
      'not-enough-points',
      `The bid is ${bid}, but the player has ${available} points available.`,
    );
  }
}

function* takeSeat(state: LeagueState, seating: Seating, bid: number, context: Context): Decision {
  checkCanBid(activePlayerOf(state, seating.playerId), bid);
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
  const rules = context.games.find(game);
  if (!rules?.released) {
    yield turnGiven(game, context);
    yield* settleIfOver(state, gameId, context);
  } else if (rules.released.dealEvent) {
    yield rules.released.dealEvent(
      gameId,
      context.chance(game, (draw) => new Referee(rules, game, draw).deal()),
    );
  }
}

const placeBid = defineCommand<{ type: 'PlaceBid'; commitment: string } & Seating & Offer>({
  type: 'PlaceBid',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId && !command.debug,
  needs: theGameAndPlayer,
  creates: 'games',
  *decide(state, command, context) {
    const { gameId, kind, commitment, debug } = command;
    const { rules, seats, terms } = agreedTerms(command, context);
    checkLeagueOpen(state);
    if (state.games.get(gameId)) throw invalidField('gameId', `Game ${gameId} exists already.`);
    const { turnSeconds } = leagueOf(state);
    yield GameOpened.of({ gameId, kind, rules, commitment, seats, turnSeconds, debug, terms });
    yield* takeSeat(state, command, command.bid, context);
  },
  beginsWith: [GameOpened.type],
  recognise([first, second]) {
    const [opening, seating] = [GameOpened.dataOf(first), BidPlaced.dataOf(second)];
    if (!opening || !seating) return undefined;
    const { gameId, kind, rules, commitment, debug, seats, terms } = opening;
    const { playerId, bid, nonce } = seating;
    return {
      gameId,
      kind,
      rules,
      commitment,
      debug,
      seats: seats > 1 ? seats : undefined,
      terms,
      playerId,
      bid,
      nonce,
    };
  },
});

const joinGame = defineCommand<{ type: 'JoinGame' } & Seating>({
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
    checkLeagueOpen(state);
    yield* takeSeat(state, command, game.bid, context);
  },
  beginsWith: [BidPlaced.type],
  recognise: ([first]) => BidPlaced.dataOf(first),
});

export const BIDS = { events: [GameOpened, BidPlaced], commands: [placeBid, joinGame] };
