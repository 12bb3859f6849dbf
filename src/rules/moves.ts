import type { CommandOf, Context, Decision } from './commands.js';
import type { ForfeitReason } from './events.js';
import { GAMES } from './games/index.js';
import { invalidField, Refusal } from './refusal.js';
import { settleIfOver } from './settlement.js';
import { type Game, gameOf, isOpen, isOverdue, type LeagueState } from './state.js';
import { seatOnTurn, turnNumber } from './turns.js';

type SeatCommand = CommandOf<'MakeMove'> | CommandOf<'Resign'>;

export function openGameOf(state: LeagueState, gameId: string, context: Context): Game {
  const game = gameOf(state, gameId);
  if (!isOpen(game))
    throw new Refusal('game-over', `This game is ${game.status}. Place a new bid to play again.`);
  if (isOverdue(game, context.nowMs)) throw new Refusal('game-over', 'The deadline of this game has passed.');
  return game;
}

/** The player for whom a command acts. In a game with one seat, that goes without saying. */
export function actingPlayerId(game: Game, command: SeatCommand): string | undefined {
  return command.playerId ?? (game.capacity === 1 ? game.seats[0]?.playerId : undefined);
}

function seatedPlayerId(game: Game, command: SeatCommand): string {
  const playerId = actingPlayerId(game, command);
  if (playerId === undefined) throw invalidField('playerId', 'Say which player is acting, with playerId.');
  if (!game.seats.some((seat) => seat.playerId === playerId && !seat.forfeited)) {
    throw new Refusal('not-seated', 'This player has no seat in this game, or has given it up.');
  }
  if (command.turn !== undefined && command.turn !== turnNumber(game)) {
    const turns = `turn ${turnNumber(game)}, not ${command.turn}`;
    throw new Refusal('stale-turn', `The game is at ${turns}. Read it again before you move.`);
  }
  return playerId;
}

export function* makeMove(state: LeagueState, command: CommandOf<'MakeMove'>, context: Context): Decision {
  const { kind } = gameOf(state, command.gameId);
  if (kind !== command.move.kind) {
    const meant = GAMES[command.move.kind].title;
    throw new Refusal('wrong-game', `That is a move of ${meant}, and this game is ${GAMES[kind].title}.`);
  }
  const game = openGameOf(state, command.gameId, context);
  const playerId = seatedPlayerId(game, command);
  if (game.status === 'waiting')
    throw new Refusal('not-your-turn', 'The game begins once every seat is taken.');
  if (seatOnTurn(game).playerId !== playerId) {
    throw new Refusal('not-your-turn', "It is another player's turn. Wait for their move.");
  }
  yield GAMES[kind].decide(game, command.move, context);
  yield* settleIfOver(state, game.id, context);
}

export function* leaveGame(
  state: LeagueState,
  game: Game,
  { playerId, reason }: { playerId: string; reason: ForfeitReason },
  context: Context,
): Decision {
  const gameId = game.id;
  if (game.status === 'playing') {
    yield { type: 'SeatForfeited', data: { gameId, playerId, reason } };
    yield* settleIfOver(state, gameId, context);
  } else if (game.seats[0]?.playerId === playerId) {
    yield { type: 'GameCancelled', data: { gameId, seed: context.seedOf(game) } };
  } else {
    yield { type: 'SeatLeft', data: { gameId, playerId } };
  }
}

export function* resign(state: LeagueState, command: CommandOf<'Resign'>, context: Context): Decision {
  const game = openGameOf(state, command.gameId, context);
  yield* leaveGame(state, game, { playerId: seatedPlayerId(game, command), reason: 'resigned' }, context);
}

/** Does nothing to a game that is not overdue: another instance may have expired it a moment ago. */
export function* expireGame(
  state: LeagueState,
  { gameId }: CommandOf<'ExpireGame'>,
  context: Context,
): Decision {
  const game = gameOf(state, gameId);
  if (!isOverdue(game, context.nowMs)) return;
  const late = game.status === 'playing' ? seatOnTurn(game) : game.seats[0];
  if (late) yield* leaveGame(state, game, { playerId: late.playerId, reason: 'timeout' }, context);
}

/** A move that came in time has waited in the service until after its deadline. The turn gets that time back. */
export function* extendTurn(
  state: LeagueState,
  { gameId, waitedMs }: CommandOf<'ExtendTurn'>,
  { nowMs }: Context,
): Decision {
  const game = gameOf(state, gameId);
  if (isOverdue(game, nowMs) && !isOverdue(game, nowMs - waitedMs)) {
    yield { type: 'TurnExtended', data: { gameId, waitedMs } };
  }
}
