import { gameIdOf } from '../../../src/rules/events.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';

/** How many games wait for a move by the player at this browser. */
export function useMyTurns(): number {
  const { api, playerId } = useLeague();
  const turns = useRead(
    'my turns',
    async () =>
      playerId === undefined
        ? 0
        : (await api.games({ turnOf: playerId, limit: LIMITS.openGamesPerPlayer })).items.length,
    [playerId],
    (event) => gameIdOf(event) !== undefined,
  );
  return turns.data ?? 0;
}
