import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';

/** A player's latest name. Their events tell it even once they are removed or erased. */
export function useName(playerId: string | undefined): string | undefined {
  const { api } = useLeague();
  const names = useRead(
    'latest name',
    async () => (playerId === undefined ? {} : (await api.events({ playerId, limit: 1 })).names),
    [playerId],
  ).data;
  return playerId === undefined ? undefined : (names?.[playerId] ?? '…');
}
