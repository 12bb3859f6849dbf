import type { Game } from '../../../src/client/index.js';

const FORFEITS = {
  timeout: 'ran out of time',
  resigned: 'resigned',
  removed: 'left the league',
  banned: 'left the league',
};

function lobbyEndOf(
  { seats: [opener], declined = [] }: Game,
  endedBy: keyof typeof FORFEITS | 'declined',
  playerId?: string,
): string {
  if (endedBy === 'timeout') return 'The seats were not filled in time';
  if (endedBy === 'declined')
    return declined.at(-1) === playerId ? 'You declined' : 'The challenge was declined';
  const who = opener?.playerId === playerId ? 'You' : (opener?.name ?? '');
  return `${who} ${endedBy === 'resigned' ? 'left' : FORFEITS[endedBy]}`;
}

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
  if (endedBy === 'declined' || seats.length < capacity) return lobbyEndOf(game, endedBy, playerId);
  if (status === 'cancelled') return endedBy === 'timeout' ? 'Time ran out' : 'It could not be finished';
  const [leaver, another] = seats.filter(({ forfeited }) => forfeited);
  // Of several who forfeited, a Game does not say who was the last.
  if (!leaver || another) return `It ended when a player ${FORFEITS[endedBy]}`;
  return `${leaver.playerId === playerId ? 'You' : leaver.name} ${FORFEITS[endedBy]}`;
}
