import { useLeague } from '../data/league.js';
import { eventsOfPlayer } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';

/** When the player at this browser may next top up: `null` for now, and nothing in a league without top-ups. */
export function useNextTopUp(): string | null | undefined {
  const { api, league, playerId } = useLeague();
  const asker = league.topUp === null ? undefined : playerId;
  return useRead(
    'next top-up',
    async () => (asker === undefined ? undefined : (await api.nextTopUp(asker)).nextAt),
    [asker],
    eventsOfPlayer(asker, (event) => event.type === 'PointsChanged' && event.data.reason === 'top-up'),
  ).data;
}
