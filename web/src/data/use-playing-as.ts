import { type EventType, isRefusal, type Player } from '../../../src/client/index.js';
import { useLeague } from './league.js';
import { eventsOfPlayer } from './triggers.js';
import { type Read, useRead } from './use-read.js';

const CHANGES_A_PLAYER: EventType[] = [
  'BidPlaced',
  'SeatLeft',
  'GameCancelled',
  'GamePlayed',
  'GameVoided',
  'PointsChanged',
  'PlayerRemoved',
  'PlayerReset',
];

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
    eventsOfPlayer(playerId, ({ type }) => CHANGES_A_PLAYER.includes(type)),
  );
}
