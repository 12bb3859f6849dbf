import { isRefusal, type Player } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';

/** Those of these players who are still in the league, as they were when `occasion` was first shown. */
export function usePlayers(playerIds: readonly string[], occasion: string): Player[] | undefined {
  const { api } = useLeague();
  const unlessGone = (error: unknown): [] => {
    if (isRefusal(error, 'player-not-found')) return [];
    throw error;
  };
  const players = useRead(
    'players',
    async () => (await Promise.all(playerIds.map((id) => api.player(id).catch(unlessGone)))).flat(),
    [occasion, ...playerIds],
  );
  return players.stale ? undefined : players.data;
}
