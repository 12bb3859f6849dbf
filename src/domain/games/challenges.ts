// Games whose seats are kept for named players: asking the same people again, and saying no.
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent, theGameAndPlayer } from '../event.js';
import { exactly, uuid } from '../fields.js';
import { Refusal } from '../refusal.js';
import {
  availablePoints,
  changed,
  changeGame,
  eligiblePlayerOf,
  type Game,
  gameOf,
  isAgainstComputer,
  isOnBoard,
  isOpen,
  isOverdue,
  leagueOf,
  type LeagueState,
  playerOf,
} from '../state.js';
import { counted, nameOf } from '../wording.js';
import { openGameOf } from './acting.js';
import { joinGame, placeBid, type Seating } from './bids.js';
import { awaitedGuests, isRematchOf, largestBidOf, partyOf } from './guests.js';
import { cancellation } from './leaving.js';
import { seatOf } from './turns.js';

const SeatDeclined = defineEvent({
  type: 'SeatDeclined',
  shape: exactly({ gameId: uuid, playerId: uuid }),
  refers: theGameAndPlayer,
  evolve: (state, { gameId, playerId }) =>
    changeGame(state, gameId, (game) => {
      const next = changed(game, { declined: [...(game.declined ?? []), playerId] });
      const canFill = next.seats.length + awaitedGuests(next).length >= next.capacity;
      return canFill ? next : changed(next, { lastCause: 'declined' });
    }),
  sentence: (data, page) => `${nameOf(data, page)} declined a challenge.`,
});

/** The game is cancelled once too few are left to fill it. */
const declineGame = defineCommand<{ type: 'DeclineGame'; gameId: string; playerId: string }>({
  type: 'DeclineGame',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: theGameAndPlayer,
  *decide(state, { gameId, playerId }, context) {
    const game = openGameOf(state, gameId, context);
    if (seatOf(game, playerId) >= 0)
      throw new Refusal('already-seated', 'This player has a seat in this game. To give it up, resign.');
    if (!awaitedGuests(game).includes(playerId))
      throw new Refusal('not-invited', 'No seat of this game is kept for this player.');
    yield SeatDeclined.of({ gameId, playerId });
    if (gameOf(state, gameId).lastCause === 'declined') yield cancellation(game, undefined, context);
  },
  ...recognisedBy(SeatDeclined),
});

/** `gameId` and `commitment` are used only if nobody has asked yet. */
export interface Rematch extends Seating {
  type: 'Rematch';
  endedId: string;
  commitment: string;
  /** The most that the player would stake. */
  bid?: number;
}

/** The open game that follows an ended one, and in which this player has a seat or may take one. */
export function rematchFor(
  state: LeagueState,
  { endedId, playerId }: Pick<Rematch, 'endedId' | 'playerId'>,
  nowMs = -Infinity,
): Game | undefined {
  const ended = state.games.get(endedId);
  if (!ended) return undefined;
  const games = partyOf(ended)
    .flatMap((id) => state.players.get(id)?.bids ?? [])
    .flatMap(({ gameId }) => state.games.get(gameId) ?? [])
    .filter((game) => game.openedAtMs >= (ended.endedAtMs ?? Infinity) && !isOverdue(game, nowMs))
    .filter((game) => isRematchOf(ended, game))
    .sort((a, b) => a.openedAtMs - b.openedAtMs);
  return (
    games.findLast(({ seats }) => seats.some((seat) => seat.playerId === playerId && !seat.forfeited)) ??
    games.find((game) => awaitedGuests(game).includes(playerId))
  );
}

/** It gives the events of `PlaceBid` or `JoinGame`, and a replay takes it for that. */
const rematch = defineCommand<Rematch>({
  type: 'Rematch',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: theGameAndPlayer,
  creates: 'games',
  *thenNeeds(state, { endedId }) {
    yield { games: [endedId] };
    const ended = state.games.get(endedId);
    const players = ended ? partyOf(ended) : [];
    yield { players };
    yield { games: players.flatMap((id) => state.players.get(id)?.bids ?? []).map(({ gameId }) => gameId) };
  },
  *decide(state, command, context) {
    const { gameId, playerId, nonce, commitment, bid: most = Infinity } = command;
    const ended = gameOf(state, command.endedId);
    if (isOpen(ended) || ended.outside || isAgainstComputer(ended) || partyOf(ended).length < ended.capacity)
      throw new Refusal(
        'wrong-game',
        'A rematch follows a game or a challenge between players, once it is over.',
      );
    if (seatOf(ended, playerId) < 0) throw new Refusal('not-seated', 'This player had no seat in this game.');

    const next = rematchFor(state, command, context.nowMs);
    if (next && seatOf(next, playerId) >= 0) return;
    if (next && next.bid > most)
      throw new Refusal('limit-exceeded', `A rematch is waiting already, for ${counted(next.bid, 'point')}.`);
    if (next)
      return yield* joinGame.decide(state, { type: 'JoinGame', gameId: next.id, playerId, nonce }, context);

    const { kind, capacity: seats, terms } = ended;
    const invited = partyOf(ended).filter((id) => id !== playerId && isOnBoard(playerOf(state, id)));
    if (invited.length < seats - 1)
      throw new Refusal('player-not-found', 'A player of this game is no longer in the league.');
    const bid = Math.min(
      ended.bid,
      most,
      leagueOf(state).maxBid ?? Infinity,
      availablePoints(eligiblePlayerOf(state, playerId)),
      largestBidOf(state, invited, seats - 1),
    );
    const offer = { kind, bid, seats, terms, invited, debug: false };
    yield* placeBid.decide(
      state,
      { type: 'PlaceBid', gameId, playerId, nonce, commitment, ...offer },
      context,
    );
  },
});

export const CHALLENGES = { events: [SeatDeclined], commands: [declineGame, rematch] };
