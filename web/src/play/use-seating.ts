import type { Game } from '../../../src/client/index.js';
import { address, goingOnFromHere } from '../data/address.js';
import { whenAnswered } from '../data/intents.js';
import { useLeague } from '../data/league.js';
import { witness } from '../game/witness.js';
import { toast } from '../ui/toasts.js';
import { counterpartOf } from './counterpart.js';
import { earlierBidIn, readOpenGames, type Wanted } from './earlier-bid.js';

const TAKES_A_SEAT = /\/(games|queue|seats|rematches)$/;

interface Seating {
  /** Stakes nothing if the player has that game already, and leads there. `ended` is the game that it follows. */
  bid: (wanted: Wanted, ended?: Game) => Promise<Game>;
  join: (game: Game, playerId: string) => Promise<Game>;
  rematch: (ended: Game, playerId: string, bid: number) => Promise<Game>;
}

let lastBid: Promise<unknown> = Promise.resolve();

/** A bid that has no answer yet may still go through, so the next one waits to see. */
function afterEarlierBids(bid: () => Promise<Game>): Promise<Game> {
  const game = lastBid.then(() => whenAnswered(TAKES_A_SEAT)).then(bid);
  lastBid = game.catch(() => undefined);
  return game;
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

  /** If the invited have asked for the same game first, it takes the seat that they kept. */
  async function stake({ queued, ...bid }: Wanted): Promise<Game> {
    const { playerId, invited, seats = 1 } = bid;
    if (queued) return api.queue(bid);
    const theirs = invited && (await counterpartOf(api, { ...bid, capacity: seats }, playerId, invited));
    return theirs ? api.joinGame(witness(theirs).id, playerId) : api.placeBid(bid);
  }

  async function stakeOnce(wanted: Wanted, ended?: Game): Promise<Game> {
    const earlier = earlierBidIn(await readOpenGames(api, wanted), wanted, ended);
    if (!earlier) return stake(wanted);
    toast('You have this game already, so no second bid was placed.');
    return earlier;
  }

  return {
    bid: (wanted, ended) => enter(afterEarlierBids(() => stakeOnce(wanted, ended))),
    rematch: (ended, playerId, bid) => enter(api.rematch(ended.id, { playerId, bid })),
    join(game, playerId) {
      witness(game);
      return enter(api.joinGame(game.id, { playerId }));
    },
  };
}
