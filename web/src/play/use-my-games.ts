import type { Game } from '../../../src/client/index.js';
import { gameIdOf } from '../../../src/rules/events.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { useLeague } from '../data/league.js';
import { type Read, useRead } from '../data/use-read.js';

/** The player's unfinished games, those that wait for them first. */
export function useMyGames(): Read<Game[]> {
  const { api, playerId } = useLeague();
  return useRead(
    'my games',
    async () => {
      if (playerId === undefined) return [];
      const limit = LIMITS.openGamesPerPlayer;
      const [playing, waiting] = await Promise.all([
        api.games({ playerId, status: 'playing', limit }),
        api.games({ playerId, status: 'waiting', limit }),
      ]);
      return [...playing.items, ...waiting.items].sort(
        (a, b) => Number(b.toMove.includes(playerId)) - Number(a.toMove.includes(playerId)),
      );
    },
    [playerId],
    (event) => gameIdOf(event) !== undefined,
  );
}
