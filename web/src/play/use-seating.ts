import type { Bid, Game } from '../../../src/client/index.js';
import { address, goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { witness } from '../game/witness.js';
import { toast } from '../ui/toasts.js';

interface Seating {
  open: (bid: Bid) => Promise<Game>;
  join: (game: Game, playerId: string) => Promise<Game>;
}

/** The two ways into a game. Each notes the commitment, for the fairness check at the end. */
export function useSeating(): Seating {
  const { api, link } = useLeague();

  async function enter(seating: Promise<Game>): Promise<Game> {
    const askedAt = address.value;
    const game = witness(await seating);
    // A late answer must not pull anybody off another screen.
    if (address.value === askedAt) goTo(link(`games/${game.id}`));
    else if (address.value.subject !== game.id) toast('Your bid went through. The game is under Play.');
    return game;
  }

  return {
    open: (bid) => enter(api.placeBid(bid)),
    join(game, playerId) {
      witness(game);
      return enter(api.joinGame(game.id, { playerId }));
    },
  };
}
