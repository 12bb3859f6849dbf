// A bid that is asked for again, after Back, a reload or a lost answer, is the same bid. These find its game.
import type { Bid, Game, LeagueClient } from '../../../src/client/index.js';
import { isSameJson } from '../../../src/domain/fields.js';
import { LIMITS } from '../../../src/domain/limits.js';

export type Wanted = Bid & { playerId: string; queued?: boolean };

/** Whether it is that game with the same people, or got into in the same way, whatever its bid. */
function isSameTable(game: Game, wanted: Wanted): boolean {
  const { kind, seats = 1, dictionary, terms, invited, playerId } = wanted;
  const isSameGame =
    game.kind === kind &&
    game.capacity === seats &&
    game.tournament === undefined &&
    game.dictionary === (dictionary ?? game.dictionary) &&
    isSameJson(game.terms, terms ?? game.terms);
  if (!isSameGame || game.seats.some((seat) => seat.playerId === playerId && seat.forfeited)) return false;
  if (wanted.queued) return game.queued === true;
  const opener = game.seats[0]?.playerId;
  if (!invited) return !game.queued && !game.invited && opener === playerId;
  return game.invited !== undefined && invited.every((id) => id === opener || game.invited?.includes(id));
}

/**
 * Of a player's open games, the one that is already what they want. A game that follows `ended` is that however far
 * it has got, and whatever its bid, since holding a bid lowers the next one. Any other is until they move in it.
 */
export function earlierBidIn(open: readonly Game[], wanted: Wanted, ended?: Game): Game | undefined {
  const isUnplayed = ({ moves }: Game): boolean =>
    moves.every((move) => 'playerId' in move && move.playerId !== wanted.playerId);
  // Ids are in the order of time.
  return open.find(
    (game) =>
      isSameTable(game, wanted) && (ended ? game.id > ended.id : game.bid === wanted.bid && isUnplayed(game)),
  );
}

/** Waiting games are read first, so that one which begins meanwhile is not missed. */
export async function readOpenGames(api: LeagueClient, { playerId, kind, seats }: Wanted): Promise<Game[]> {
  const filter = { playerId, kind, limit: LIMITS.openGamesPerPlayer + LIMITS.runningTournaments };
  const waiting = seats === undefined ? [] : (await api.games({ ...filter, status: 'waiting' })).items;
  return [...(await api.games({ ...filter, status: 'playing' })).items, ...waiting];
}
