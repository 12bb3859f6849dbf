import type { Game } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { type Read, useRead } from '../data/use-read.js';

const CHALLENGES_LISTED = 20;

/** The waiting games that keep a seat for the player at this browser, newest first. */
export function useChallenges(): Read<Game[]> {
  const { api, playerId } = useLeague();
  const games: Read<Game[]> = useRead(
    'challenges',
    async () =>
      playerId === undefined ? [] : (await api.games({ invited: playerId, limit: CHALLENGES_LISTED })).items,
    [playerId],
    {
      summary: ({ lobby, invited = [] }) =>
        invited.includes(playerId ?? '') || (lobby && games.data?.length !== 0),
    },
  );
  return games;
}
