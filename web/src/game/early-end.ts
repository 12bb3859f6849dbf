import type { Game } from '../../../src/client/index.js';

const FORFEITS = {
  timeout: 'ran out of time',
  resigned: 'resigned',
  removed: 'left the league',
  banned: 'left the league',
};

const LOBBY_ENDS = {
  timeout: 'The seats were not filled in time',
  resigned: 'The player who opened it left',
  removed: 'The player who opened it left the league',
  banned: 'The player who opened it left the league',
};

/** Why a game was not played to its end, as told to this player. */
export function earlyEndOf(game: Game, playerId: string | undefined): string | undefined {
  const { status, endedBy, seats, capacity } = game;
  if (endedBy === undefined || endedBy === 'moves' || status === 'voided') return undefined;
  if (endedBy === 'season') return 'The season ended';
  if (game.sides)
    return endedBy === 'called-off'
      ? 'The result was rejected, or called off'
      : 'The result was not confirmed';
  if (endedBy === 'called-off') return 'Its tournament was cancelled';
  if (status === 'cancelled')
    return seats.length < capacity ? LOBBY_ENDS[endedBy] : 'It could not be finished';
  const [leaver, another] = seats.filter(({ forfeited }) => forfeited);
  // Of several who forfeited, a Game does not say who was the last.
  if (!leaver || another) return `It ended when a player ${FORFEITS[endedBy]}`;
  return `${leaver.playerId === playerId ? 'You' : leaver.name} ${FORFEITS[endedBy]}`;
}
