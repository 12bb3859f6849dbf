import { Type } from '@sinclair/typebox';
import { type Context, defineCommand } from '../command.js';
import { defineEvent, type NewEvent, theGameAndPlayer } from '../event.js';
import { exactly, type JsonObject, jsonObject, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { changeGame, type Game, gameOf, type LoggedMove } from '../state.js';
import { listed, nameOf, oneLine, titleOf } from '../wording.js';
import { type Acting, actsFor, openGameOf, seatedPlayerId } from './acting.js';
import { Referee, rulesOf } from './referee.js';
import { settleIfOver } from './settlement.js';
import { afterMove, playerIdsAt, seatOf, withToMove } from './turns.js';

/** The players who may move next. With nobody, the game is over. */
const toMove = Type.Array(uuid, { maxItems: LIMITS.seats });

function seatsOf(game: Game, playerIds: readonly string[]): number[] {
  return playerIds.map((playerId) => seatOf(game, playerId));
}

/** Only a seat that still plays can be given the turn, whatever a replay has been told. */
function stillPlaying(game: Game, playerIds: readonly string[] = []): string[] {
  return game.seats.flatMap(({ playerId, forfeited }) =>
    playerIds.includes(playerId) && !forfeited ? playerId : [],
  );
}

const MoveMade = defineEvent({
  type: 'MoveMade',
  shape: exactly({
    gameId: uuid,
    playerId: uuid,
    move: Type.Optional(jsonObject),
    sealed: Type.Optional(whole(0, LIMITS.legalMoves - 1)),
    outcome: Type.Optional(jsonObject),
    toMove,
  }),
  refers: theGameAndPlayer,
  evolve: (state, data, { atMs }) =>
    changeGame(state, data.gameId, (game) =>
      afterMove(game, seatOf(game, data.playerId), data, atMs, seatsOf(game, data.toMove)),
    ),
  sentence(data, page, position) {
    const { move, outcome } = data;
    const chance = outcome ? `, and chance gave ${JSON.stringify(outcome)}` : '';
    const plainly = (move ? `played ${JSON.stringify(move)}` : 'made a sealed move') + chance;
    return `${nameOf(data, page)} ${oneLine(page.phrases?.[position] ?? plainly)}.`;
  },
});

const TurnGiven = defineEvent({
  type: 'TurnGiven',
  shape: exactly({ gameId: uuid, toMove }),
  refers: ({ gameId, toMove }) => ({ games: [gameId], players: toMove }),
  evolve: (state, data, { atMs }) =>
    changeGame(state, data.gameId, (game) => withToMove(game, seatsOf(game, data.toMove), atMs)),
  sentence: ({ toMove }, page) =>
    toMove.length === 0
      ? 'Nobody had a move left.'
      : `The turn went to ${listed(toMove.map((playerId) => nameOf({ playerId }, page)))}.`,
});

/** As a game begins, and after a forfeit: the log says who is to move, since only the game's rules could tell. */
export function turnGiven(game: Game, context: Context): NewEvent {
  const given = context.chance<{ toMove?: string[] }>(game, (draw) => ({
    toMove: playerIdsAt(game, new Referee(rulesOf(context.games, game), game, draw).toMove()),
  }));
  return TurnGiven.of({ gameId: game.id, toMove: stillPlaying(game, given.toMove) });
}

function moveEvent(game: Game, playerId: string, given: LoggedMove, context: Context): NewEvent {
  const { nowMs, games } = context;
  const [seat, mover] = [seatOf(game, playerId), { gameId: game.id, playerId }];
  const rules = games.find(game);
  if (rules?.released) {
    const { move = {} } = given;
    new Referee(rules, game).check(seat, move);
    const outcome = context.chance(game, (draw) => new Referee(rules, game, draw).outcome(seat, move) ?? {});
    return rules.released.moveEvent(mover, move, outcome);
  }
  const { move, sealed, outcome, toMove } = context.chance(game, (draw) => {
    const logged = new Referee(rulesOf(games, game), game, draw).log(seat, given);
    const next = new Referee(rulesOf(games, game), afterMove(game, seat, logged, nowMs), draw);
    return { ...logged, toMove: playerIdsAt(game, next.toMove()) };
  });
  return MoveMade.of({ ...mover, move, sealed, outcome, toMove: stillPlaying(game, toMove) });
}

export interface MakeMove extends Acting {
  type: 'MakeMove';
  /** The kind of game that the move is meant for, if its route says. */
  kind?: string;
  move?: JsonObject;
  /** In place of `move`, in a replay. */
  sealed?: number;
}

export const makeMove = defineCommand<MakeMove>({
  type: 'MakeMove',
  givenBy: 'organiser',
  playerMay: actsFor,
  needs: theGameAndPlayer,
  plays: ({ gameId }) => gameId,
  *decide(state, command, context) {
    const { kind } = gameOf(state, command.gameId);
    if (command.kind !== undefined && command.kind !== kind) {
      const [meant, found] = [command.kind, kind].map((each) => titleOf(each, context.games.titles));
      throw new Refusal('wrong-game', `That is a move of ${meant}, and this game is ${found}.`);
    }
    const game = openGameOf(state, command.gameId, context);
    const playerId = seatedPlayerId(game, command);
    if (game.status === 'waiting')
      throw new Refusal('not-your-turn', 'The game begins once every seat is taken.');
    if (!game.toMove.includes(seatOf(game, playerId))) {
      throw new Refusal('not-your-turn', "It is another player's turn. Wait for their move.");
    }
    yield moveEvent(game, playerId, command, context);
    yield* settleIfOver(state, game.id, context);
  },
  beginsWith: [MoveMade.type],
  recognise: ([first]) => MoveMade.dataOf(first),
});

export const MOVES = { events: [MoveMade, TurnGiven], commands: [makeMove] };
