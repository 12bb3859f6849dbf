import type { GameSet } from '../games/game-set.js';
import { PLACES } from '../games/results.js';
import type { Game, HeldBid, Player, Result } from '../state.js';

export interface RatedSide {
  playerIds: string[];
  place: number;
  result: Result;
}

/** All that a rating board follows from. A game of one side is against the computer. */
export interface RatingEntry {
  gameId?: string;
  sides?: RatedSide[];
  voided?: string;
  /** A player who left the boards, by a removal or a ban. */
  removed?: string;
  /** One whose ban was lifted. */
  restored?: string;
  reset?: true;
}

/** The kind of the entries that concern every board. */
export const EVERY_KIND = '';

/** The kinds of game that this service runs and that can have a board. */
export function ratedKinds(games: GameSet): string[] {
  return games.offered.flatMap(({ kind, seats }) => (kind === 'code-break' || seats.max > 1 ? kind : []));
}

/** Whether a game counts for the ratings, as far as the game itself can tell. */
export function mayBeRated(game: Game): boolean {
  if (game.debug) return false;
  if (game.outside) return game.seats.every(({ forfeited }) => !forfeited);
  if (game.kind === 'code-break') return true;
  return (
    (game.queued ?? game.pairing) !== undefined && game.lastMove !== undefined && game.lastCause !== 'season'
  );
}

/** What a new bid must remember for the ratings, given the bids that its player holds already. */
export function ratingMarkOf(
  { kind }: Game,
  bids: readonly HeldBid[],
): Pick<HeldBid, 'codeBreak'> | undefined {
  if (kind !== 'code-break') return undefined;
  return { codeBreak: bids.some(({ codeBreak }) => codeBreak) ? 'second' : 'first' };
}

/** The sides of a finished game, if it is rated. `player` is one of its players, as they were just before its end. */
export function ratedSides(game: Game, player: Player | undefined): RatedSide[] | undefined {
  const isSecond = player?.bids.some(({ gameId, codeBreak }) => gameId === game.id && codeBreak === 'second');
  if (!mayBeRated(game) || isSecond) return undefined;
  const resultOf = (playerId?: string): Result =>
    game.seats.find((seat) => seat.playerId === playerId)?.result ?? 'loss';
  if (game.outside)
    return game.outside.sides.map(({ playerIds, place }) => ({
      playerIds,
      place,
      result: resultOf(playerIds[0]),
    }));
  // The game's places set apart the seats that have the same result.
  return game.seats.map(({ playerId, result = 'loss', place = 0 }) => ({
    playerIds: [playerId],
    place:
      PLACES[result] +
      game.seats.filter((seat) => seat.result === result && (seat.place ?? 0) < place).length,
    result,
  }));
}
