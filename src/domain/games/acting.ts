import type { Context } from '../command.js';
import { invalidField, Refusal } from '../refusal.js';
import { type Game, gameOf, isAgainstComputer, isOpen, isOverdue, type LeagueState } from '../state.js';
import { turnNumber } from './turns.js';

/** A command of one seat. `playerId` may be left out in a game that has no other. */
export interface Acting {
  gameId: string;
  playerId?: string;
  turn?: number;
}

export function openGameOf(state: LeagueState, gameId: string, context: Context): Game {
  const game = gameOf(state, gameId);
  if (!isOpen(game))
    throw new Refusal('game-over', `This game is ${game.status}. Place a new bid to play again.`);
  if (game.outside)
    throw new Refusal('wrong-game', 'This game was played elsewhere. Confirm its result, or reject it.');
  if (isOverdue(game, context.nowMs)) throw new Refusal('game-over', 'The deadline of this game has passed.');
  return game;
}

function actingPlayerId(game: Game, { playerId }: Acting): string | undefined {
  return playerId ?? (isAgainstComputer(game) ? game.seats[0]?.playerId : undefined);
}

/** A command that acts for nobody is refused by the game, which can say why. */
export function actsFor(state: LeagueState, command: Acting, playerId: string): boolean {
  return (actingPlayerId(gameOf(state, command.gameId), command) ?? playerId) === playerId;
}

export function seatedPlayerId(game: Game, command: Acting): string {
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
