import type { Game } from '../../../src/client/index.js';
import { gameIdOf } from '../../../src/domain/events.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { changesLobby } from '../../../src/domain/games/lobby.js';
import { address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { eventsOfPlayer, type Trigger } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

const BEGINNINGS_AND_ENDS = ['BidPlaced', 'GamePlayed', 'GameCancelled'];

function useGamesThatAre(status: 'playing' | 'waiting', refreshOn: Trigger): Read<Game[]> {
  const { api, playerId } = useLeague();
  const limit = LIMITS.openGamesPerPlayer + LIMITS.runningTournaments;
  return useRead(
    'my games',
    async () => (playerId === undefined ? [] : (await api.games({ playerId, status, limit })).items),
    [playerId, status],
    refreshOn,
  );
}

export function useMyGamesInPlay(): Read<Game[]> {
  const { playerId } = useLeague();
  const games: Read<Game[]> = useGamesThatAre(
    'playing',
    eventsOfPlayer(playerId, (event) => {
      const gameId = gameIdOf(event);
      if (BEGINNINGS_AND_ENDS.includes(event.type)) return true;
      // A move against the computer changes only the deadline, which only Play shows. That reads anew as it opens.
      const isAlone = games.data?.some(({ id, capacity }) => id === gameId && capacity === 1);
      return gameId !== undefined && (!isAlone || address.value.screen === 'play');
    }),
  );
  return games;
}

/** The player's unfinished games, those that wait for them first. */
export function useMyGames(): Pick<Read<Game[]>, 'data' | 'error'> {
  const { playerId = '' } = useLeague();
  const playing = useMyGamesInPlay();
  const waiting = useGamesThatAre(
    'waiting',
    eventsOfPlayer(
      playerId || undefined,
      (event, previous) => event.type === 'TurnExtended' || changesLobby(event, previous),
    ),
  );
  const error = playing.error ?? waiting.error;
  if (!playing.data || !waiting.data) return { error };
  // A game that has just begun may be in both answers.
  const begun = new Set(playing.data.map(({ id }) => id));
  const data = [...playing.data, ...waiting.data.filter(({ id }) => !begun.has(id))].sort(
    (a, b) => Number(b.toMove.includes(playerId)) - Number(a.toMove.includes(playerId)),
  );
  return { data };
}
