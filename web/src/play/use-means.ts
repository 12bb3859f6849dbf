import { LIMITS } from '../../../src/domain/limits.js';
import { useLeague } from '../data/league.js';
import { usePlayingAs } from '../data/use-playing-as.js';
import { useMyGames } from './use-my-games.js';

interface Means {
  /** The highest bid that would be taken. Left out until it is known, and if no seat can be taken. */
  most?: number;
  /** Why no seat can be taken, even in a friendly. */
  barred?: string;
}

/** What the player at this browser can stake, so that nothing is offered that would be refused. */
export function useMeans(): Means {
  const { league } = useLeague();
  const player = usePlayingAs().data;
  const openGames = useMyGames().data?.filter(({ tournament }) => !tournament).length ?? 0;
  if (league.closed)
    return { barred: 'This league is closed and takes no new bids. Open games run to their end.' };
  if (openGames >= LIMITS.openGamesPerPlayer)
    return { barred: `You have ${openGames} open games, and can have no more. Finish one first.` };
  if (!player) return {};
  return {
    most: player.points > LIMITS.points ? 0 : Math.min(player.available ?? 0, league.maxBid ?? LIMITS.bid),
  };
}
