import { useEffect } from 'preact/hooks';
import { titleOf } from '../../../src/domain/wording.js';
import { address } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { toast } from '../ui/toasts.js';
import { useChallenges } from './use-challenges.js';
import { useMyGamesInPlay } from './use-my-games.js';

const announced = new Set<string>();

/** How many games wait for a move or an answer from the player at this browser. It announces each new challenge. */
export function useMyTurns(): number {
  const { playerId, titles } = useLeague();
  const games = useMyGamesInPlay().data ?? [];
  const challenges = useChallenges().data ?? [];
  const [newest] = challenges;
  useEffect(() => {
    if (!newest || announced.has(newest.id)) return;
    announced.add(newest.id);
    // Play lists it, and in a game a toast would cover the controls.
    if (!['play', 'games'].includes(address.value.screen))
      toast(`${newest.seats[0]?.name ?? ''} challenges you to ${titleOf(newest.kind, titles)}. See Play.`);
  }, [newest?.id]);
  return challenges.length + games.filter(({ toMove }) => toMove.some((id) => id === playerId)).length;
}
