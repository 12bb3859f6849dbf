import type { Command } from './commands.js';
import type { Actor } from './events.js';
import { actingPlayerId } from './moves.js';
import { Refusal } from './refusal.js';
import { gameOf, type Key, type LeagueState } from './state.js';

export function keyIdOf(actor: Actor): string | undefined {
  return actor.startsWith('key:') ? actor.slice('key:'.length) : undefined;
}

export function keyNotInForce(): Refusal {
  return new Refusal('unauthenticated', 'This key is unknown or revoked. Ask an organiser for a new one.');
}

/** The actor's key, if it acts with one. A key that is not in force is refused. */
export function keyOf(state: LeagueState, actor: Actor): Key | undefined {
  const keyId = keyIdOf(actor);
  if (keyId === undefined) return undefined;
  const key = state.keys.get(keyId);
  if (!key || key.revoked) throw keyNotInForce();
  return key;
}

function playerMay(state: LeagueState, key: Key, command: Command): boolean {
  switch (command.type) {
    case 'PlaceBid':
      return command.playerId === key.playerId && !command.debug;
    case 'JoinGame':
      return command.playerId === key.playerId;
    case 'MakeMove':
    case 'Resign':
      // A command that acts for nobody is refused by the game, which can say why.
      return (actingPlayerId(gameOf(state, command.gameId), command) ?? key.playerId) === key.playerId;
    default:
      return false;
  }
}

function may(state: LeagueState, actor: Actor, command: Command): boolean {
  const key = keyOf(state, actor);
  if (command.type === 'ExpireGame' || command.type === 'ExtendTurn') return actor === 'system';
  if (command.type === 'CreateLeague') return key === undefined;
  if (key?.role === 'player') return playerMay(state, key, command);
  return actor === 'admin' || key?.role === 'organiser';
}

export function checkRight(state: LeagueState, actor: Actor, command: Command): void {
  if (may(state, actor, command)) return;
  const reason =
    keyOf(state, actor)?.role === 'player'
      ? "A player's key may only bid, move and resign as its own player, and opens no debug games."
      : `This caller has no right to ${command.type}.`;
  throw new Refusal('forbidden', reason);
}
