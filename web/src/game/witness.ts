import type { Game } from '../../../src/client/index.js';
import { recall, remember } from '../data/memory.js';
import { hasRulesOf, type Sighting } from './fairness.js';

const GAMES_KEPT = 100;
const thisVisit = new Map<string, Sighting>();

function stored(): Map<string, Sighting> {
  try {
    return new Map(JSON.parse(recall('sightings') ?? '[]') as [string, Sighting][]);
  } catch {
    return new Map();
  }
}

export function sightingOf(gameId: string): Sighting | undefined {
  return thisVisit.get(gameId) ?? stored().get(gameId);
}

function carriesOn(game: Game, seen: Sighting): boolean {
  if (game.moves.length === seen.moves.length)
    return seen.seats.every(({ letters }) => letters === undefined);
  return JSON.stringify(game.moves.slice(0, seen.moves.length)) === JSON.stringify(seen.moves);
}

/** Notes what an open game shows. A later sighting may add to an earlier one, and never replaces any of it. */
export function witness(game: Game, nonces: Sighting['nonces'] = {}): void {
  if (game.status !== 'waiting' && game.status !== 'playing') return;
  const seen = sightingOf(game.id);
  const { moves, seats } = !seen || carriesOn(game, seen) ? game : seen;
  const sighting = {
    commitment: (seen ?? game).commitment,
    nonces: { ...seen?.nonces, ...nonces },
    seats: seats.map(({ playerId, letters }) => ({ playerId, letters })),
    // Moves that cannot be checked would only fill the browser's storage.
    moves: hasRulesOf(game) ? moves : [],
  };
  thisVisit.set(game.id, sighting);
  remember('sightings', JSON.stringify([...stored().set(game.id, sighting)].slice(-GAMES_KEPT)));
}
