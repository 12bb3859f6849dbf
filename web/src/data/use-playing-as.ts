import { isRefusal, type Player } from '../../../src/client/index.js';
import { playerIdsOf } from '../../../src/rules/events.js';
import { useLeague } from './league.js';
import { type Query, useQuery } from './use-query.js';

/** The player at this browser, or `null` if there is none, or they have left the league. */
export function usePlayingAs(): Query<Player | null> {
  const { api, playerId } = useLeague();
  return useQuery(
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
