// What the page asks for while its league plays against the computer. test/web/browser/hall.ts holds a real page to it.

/** A read rests so long after it was sent. */
export const REST_MS = 400;

export const streamQuery = (playerId) => `?about=${playerId}&summaries=true`;

/** Paths under the league's. `screen` is `play` or `board`. */
export function readsAfterEvent(screen, playerId, { type }) {
  const player = `/players/${playerId}`;
  const games = `/games?playerId=${playerId}&status=playing&limit=40`;
  if (type === 'BidPlaced' || type === 'GamePlayed') return [player, games];
  if (type === 'PointsChanged') return [player];
  return screen === 'play' ? [games] : [];
}

export function readsAfterSummary(screen, { types }) {
  return screen === 'board' && types.includes('GamePlayed') ? ['/leaderboard?limit=25'] : [];
}

/** Once in about so long, while its league moves, a page has the head proven to go on from what it saw before. */
export const WITNESS_EVERY_MS = 60_000;

/** `sizes` are those of its last checkpoint and of each receipt since. */
export const witnessReads = (sizes) => ['/checkpoint', ...sizes.map((from) => `/consistency?from=${from}`)];

/** It looks whether the player has that game already. */
export const readBeforeBid = (playerId, kind) =>
  `/games?playerId=${playerId}&kind=${kind}&limit=40&status=playing`;
