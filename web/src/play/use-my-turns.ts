import { useLeague } from '../data/league.js';
import { useMyGamesInPlay } from './use-my-games.js';

/** How many games wait for a move by the player at this browser. */
export function useMyTurns(): number {
  const { playerId } = useLeague();
  const games = useMyGamesInPlay().data ?? [];
  return games.filter(({ toMove }) => toMove.some((id) => id === playerId)).length;
}
