import { type Context, type Decision, defineCommand, recognisedBy } from '../command.js';
import { theGameAndPlayer } from '../event.js';
import type { JsonObject } from '../fields.js';
import { Refusal } from '../refusal.js';
import { gameOf, type LeagueState, type LoggedMove } from '../state.js';
import { titleOf } from '../wording.js';
import { type Acting, actsFor, openGameOf, seatedPlayerId } from './acting.js';
import { MoveMade, notationOf, TurnGiven } from './notation.js';
import { settleIfOver } from './settlement.js';
import { seatOf } from './turns.js';

/** What the commands of all moves have in common, beside their rule. */
export const MOVE_COMMAND = {
  givenBy: 'organiser',
  playerMay: actsFor,
  needs: theGameAndPlayer,
  plays: ({ gameId }: Acting) => gameId,
  isMove: true,
} as const;

/** Logs a move if the game's rules allow it, and settles the game if that ends it. `kind` is the game that is meant. */
export function* playMove(
  state: LeagueState,
  acting: Acting,
  given: LoggedMove,
  context: Context,
  kind?: string,
): Decision {
  const found = gameOf(state, acting.gameId).kind;
  if (kind !== undefined && kind !== found) {
    const [meant, actual] = [kind, found].map((each) => titleOf(each, context.games.titles));
    throw new Refusal('wrong-game', `That is a move of ${meant}, and this game is ${actual}.`);
  }
  const game = openGameOf(state, acting.gameId, context);
  const playerId = seatedPlayerId(game, acting);
  if (game.status === 'waiting')
    throw new Refusal('not-your-turn', 'The game begins once every seat is taken.');
  if (!game.toMove.includes(seatOf(game, playerId)))
    throw new Refusal('not-your-turn', "It is another player's turn. Wait for their move.");
  yield notationOf(context.games, game).move(game, playerId, given, context);
  yield* settleIfOver(state, game.id, context);
}

/** A move in any game. A replay has the number of a `sealed` move in place of the move. */
export const makeMove = defineCommand<{ type: 'MakeMove'; move?: JsonObject; sealed?: number } & Acting>({
  type: 'MakeMove',
  ...MOVE_COMMAND,
  decide: (state, command, context) => playMove(state, command, command, context),
  ...recognisedBy(MoveMade),
});

export const MOVES = { events: [MoveMade, TurnGiven], commands: [makeMove] };
