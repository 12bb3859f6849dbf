import { isRefusal, type Player } from '../../../src/client/index.js';
import { playerIdsOf } from '../../../src/rules/events.js';
import { useLeague } from './league.js';
import { type Read, useRead } from './use-read.js';

/** The player at this browser, or `null` if there is none, or they have left the league. */
export function usePlayingAs(): Read<Player | null> {
  const { api, playerId } = useLeague();
  return useRead(
    'playing as',
    async () => {
      try {
        return playerId === undefined ? null : await api.player(playerId);
      } catch (error) {
        if (isRefusal(error, 'player-not-found')) return null;
        throw error;
      }
    },
    [playerId],
    (event) => event.type === 'GameCancelled' || playerIdsOf(event).some((id) => id === playerId),
  );
}
