import { REFUSALS_OF_A_VOID } from '../../domain/games/voids.js';
import { mayBeRated } from '../../domain/ratings/rated-games.js';
import { Refusal } from '../../domain/refusal.js';
import { gameOf, type LeagueState } from '../../domain/state.js';
import type { RefusedGame } from './dto/voids.dto.js';

/** Tries every game, and gives those that the rules refuse. A refusal of the caller is thrown. */
export function voidEach<Void extends { command: { gameId: string } }>(
  voids: readonly Void[],
  apply: (one: Void) => unknown,
): RefusedGame[] {
  return voids.flatMap((one) => {
    try {
      apply(one);
      return [];
    } catch (error) {
      if (!(error instanceof Refusal && REFUSALS_OF_A_VOID.includes(error.code))) throw error;
      return { gameId: one.command.gameId, code: error.code, detail: error.message };
    }
  });
}

/** The rating boards that voiding these games can change. */
export function ratedKindsOf(state: LeagueState, gameIds: readonly string[]): string[] {
  const games = gameIds.map((id) => gameOf(state, id));
  return [...new Set(games.filter(mayBeRated).map(({ kind }) => kind))].sort();
}
