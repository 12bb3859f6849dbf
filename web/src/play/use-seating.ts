import { type Bid, type Game, randomHex } from '../../../src/client/index.js';
import { goTo } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { witness } from '../game/witness.js';

interface Seating {
  open: (bid: Bid) => Promise<void>;
  join: (game: Game, playerId: string) => Promise<Game>;
}

/** The two ways into a game. Each notes the commitment and the nonce, for the fairness check at the end. */
export function useSeating(): Seating {
  const { api, link } = useLeague();
  return {
    async open(bid) {
      const nonce = bid.seats === undefined ? undefined : randomHex();
      const game = await api.placeBid({ ...bid, nonce });
      witness(game, nonce && bid.playerId ? { [bid.playerId]: nonce } : {});
      goTo(link(`games/${game.id}`));
    },

    async join(game, playerId) {
      witness(game);
      const nonce = randomHex();
      const joined = await api.joinGame(game.id, { playerId, nonce });
      witness(joined, { [playerId]: nonce });
      goTo(link(`games/${game.id}`));
      return joined;
    },
  };
}
