import { type Context, defineCommand } from '../command.js';
import { invalidField } from '../refusal.js';
import { type Game, leagueOf } from '../state.js';
import { openGameOf } from './acting.js';
import { checkLeagueOpen, checkOffered } from './allowance.js';
import { BidPlaced, GameOpened, type Seating, takeSeat } from './bids.js';
import type { GameSet } from './game-set.js';
import { queueKey } from './queue-key.js';
import { agreedTerms, type Offer } from './terms.js';
import { seatOf } from './turns.js';

type Wish = Pick<Game, 'kind' | 'rules' | 'bid' | 'capacity' | 'terms'>;

/** The game that the service would pair players for. It has several seats. */
export function pairedTerms(
  offer: Omit<Offer, 'debug'>,
  context: Pick<Context, 'replay'> & { games: GameSet },
): ReturnType<typeof agreedTerms> {
  const seats = offer.seats ?? 2;
  const { kind, rules: version } = offer;
  const rules =
    version === undefined ? context.games.latest(kind) : context.games.find({ kind, rules: version });
  if (rules?.seats.max === 1)
    throw invalidField('kind', `${rules.title} is played alone, so nobody is paired for it.`);
  const agreed = agreedTerms({ ...offer, seats, debug: false }, context);
  if (agreed.seats < 2) throw invalidField('seats', 'A paired game has at least 2 seats.');
  rules?.checkPairedTerms?.(agreed.terms);
  return agreed;
}

/** `gameId` and `commitment` are used only if nobody waits. */
const joinQueue = defineCommand<{ type: 'JoinQueue'; commitment: string; wish: Wish } & Seating>({
  type: 'JoinQueue',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: ({ gameId, playerId, wish }) => ({ games: [gameId], players: [playerId], queues: [queueKey(wish)] }),
  creates: 'games',
  plays: ({ wish }, state) => state.queues.get(queueKey(wish)),
  *decide(state, command, context) {
    const { playerId, nonce, commitment, wish } = command;
    const { kind, bid } = wish;
    let gameId = state.queues.get(queueKey(wish));
    if (gameId !== undefined && seatOf(openGameOf(state, gameId, context), playerId) >= 0) return;
    checkLeagueOpen(state);
    checkOffered(state, kind);
    if (gameId === undefined) {
      gameId = command.gameId;
      if (state.games.get(gameId)) throw invalidField('gameId', `Game ${gameId} exists already.`);
      const { rules, seats, terms } = pairedTerms({ ...wish, seats: wish.capacity }, context);
      yield GameOpened.of({
        gameId,
        kind,
        rules,
        commitment,
        seats,
        turnSeconds: leagueOf(state).turnSeconds,
        debug: false,
        terms,
        queued: true,
      });
    }
    yield* takeSeat(state, { gameId, playerId, nonce }, bid, context);
  },
  beginsWith: [GameOpened.type, BidPlaced.type],
  recognise([first, second], state) {
    const opening = GameOpened.dataOf(first);
    const seating = BidPlaced.dataOf(opening ? second : first);
    const game = opening ? { ...opening, capacity: opening.seats } : state.games.get(seating?.gameId ?? '');
    if (!seating || !game?.queued) return undefined;
    const { kind, rules, capacity, terms, commitment } = game;
    return { ...seating, commitment, wish: { kind, rules, capacity, terms, bid: seating.bid } };
  },
});

export const QUEUE = { events: [], commands: [joinQueue] };
