import type { CommandDefinition, Context } from './command.js';
import type { Actor } from './event.js';
import { Refusal } from './refusal.js';
import { checkNotBanned, type Key, type LeagueState } from './state.js';

export function keyIdOf(actor: Actor): string | undefined {
  return actor.startsWith('key:') ? actor.slice('key:'.length) : undefined;
}

export function keyNotInForce(): Refusal {
  return new Refusal('unauthenticated', 'This key is unknown or revoked. Ask an organiser for a new one.');
}

export function checkNotExpired({ expiresMs = Infinity }: Pick<Key, 'expiresMs'>, nowMs: number): void {
  if (nowMs >= expiresMs)
    throw new Refusal('unauthenticated', 'This key has expired. Ask an organiser for a new one.');
}

/** The actor's key, if it acts with one. A key that is unknown or revoked is refused. */
export function keyOf(state: LeagueState, actor: Actor): Key | undefined {
  const keyId = keyIdOf(actor);
  if (keyId === undefined) return undefined;
  const key = state.keys.get(keyId);
  if (!key || key.revoked) throw keyNotInForce();
  return key;
}

export function checkRight(
  state: LeagueState,
  { actor, nowMs }: Pick<Context, 'actor' | 'nowMs'>,
  definition: CommandDefinition,
  command: { type: string; playerId?: string },
): void {
  const key = keyOf(state, actor);
  if (key) checkNotExpired(key, nowMs);
  if (key?.playerId !== undefined) {
    checkNotBanned(state.players.get(key.playerId));
    if (definition.playerMay?.(state, command, key.playerId)) return;
    throw new Refusal(
      'forbidden',
      "A player's key may act only for its own player, and opens no debug games.",
    );
  }
  const may = {
    organiser: actor === 'admin' || key?.role === 'organiser',
    system: actor === 'system',
    operator: key === undefined,
  };
  const isAlso = definition.alsoBy !== undefined && definition.alsoBy === (key?.role ?? actor);
  if (!may[definition.givenBy] && !isAlso)
    throw new Refusal('forbidden', `This caller has no right to ${command.type}.`);
  // A ban has ended their games, and it is the better reason to give.
  if (definition.plays && command.playerId !== undefined) checkNotBanned(state.players.get(command.playerId));
}
