import type { Game } from '../../../src/client/index.js';
import { answered } from '../data/intents.js';
import { recall, remember } from '../data/memory.js';
import { type Sighting, withReading } from './sighting.js';

const GAMES_KEPT = 100;
/** For a browser that refuses storage. */
const thisVisit = new Map<string, Sighting>();

function stored(): Map<string, Sighting> {
  try {
    return new Map(JSON.parse(recall('sightings') ?? '[]') as [string, Sighting][]);
  } catch {
    return new Map();
  }
}

export function sightingOf(gameId: string): Sighting | undefined {
  return stored().get(gameId) ?? thisVisit.get(gameId);
}

/** Notes all that a game shows, if this browser first saw it while it was open. */
export function witness(game: Game, nonces: Sighting['nonces'] = {}): Game {
  const seen = sightingOf(game.id);
  if (!seen && game.status !== 'waiting' && game.status !== 'playing') return game;
  const sighting = { ...withReading(seen, game), nonces: { ...seen?.nonces, ...nonces } };
  thisVisit.set(game.id, sighting);
  remember('sightings', JSON.stringify([...stored().set(game.id, sighting)].slice(-GAMES_KEPT)));
  return game;
}

// An intent stores its nonce before it is sent, so this also holds for a seat that is settled after a reload.
answered.watch(() => {
  const { playerId, nonce } = (answered.value?.intent.json ?? {}) as { playerId?: string; nonce?: string };
  if (!playerId || !nonce) return;
  const game = answered.value?.answer as Game;
  // The queue answers one who waits in it already with the seat that they have, and takes no new nonce.
  const waitingSeat =
    game.queued && game.status === 'waiting'
      ? game.seats.find((seat) => seat.playerId === playerId)
      : undefined;
  witness(game, { [playerId]: waitingSeat?.nonce ?? nonce });
});
