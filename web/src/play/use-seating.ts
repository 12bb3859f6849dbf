import type { Bid, Game, QueueWish } from '../../../src/client/index.js';
import { address, goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { witness } from '../game/witness.js';
import { toast } from '../ui/toasts.js';
import { counterpartOf } from './counterpart.js';

interface Seating {
  open: (bid: Bid) => Promise<Game>;
  queue: (wish: QueueWish) => Promise<Game>;
  /** If the invited have asked for the same game first, it takes the seat that they kept. */
  invite: (bid: Bid & { playerId: string; seats: number; invited: string[] }) => Promise<Game>;
  join: (game: Game, playerId: string) => Promise<Game>;
}

/** The ways into a game. Each notes the commitment, for the fairness check at the end. */
export function useSeating(): Seating {
  const { api, link } = useLeague();

  async function enter(seating: Promise<Game>): Promise<Game> {
    const goOn = goingOnFromHere();
    const game = witness(await seating);
    if (!goOn(link(`games/${game.id}`)) && address.value.subject !== game.id)
      toast('Your bid went through. The game is under Play.');
    return game;
  }

  return {
    open: (bid) => enter(api.placeBid(bid)),
    queue: (wish) => enter(api.queue(wish)),
    invite: (bid) =>
      enter(
        counterpartOf(api, { ...bid, capacity: bid.seats }, bid.playerId, bid.invited).then((theirs) =>
          theirs ? api.joinGame(witness(theirs).id, bid.playerId) : api.placeBid(bid),
        ),
      ),
    join(game, playerId) {
      witness(game);
      return enter(api.joinGame(game.id, { playerId }));
    },
  };
}
