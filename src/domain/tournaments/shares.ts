// What one game gives to the players of its pairing.
import type { Game } from '../state.js';

const POINTS_FOR = { win: 1, tie: 0.5, loss: 0 };

/** For each place, the share of the others that it beat, a tie counting half. */
export function sharesOf(places: readonly number[]): number[] {
  return places.map((own) => {
    const halves = places.reduce((total, other) => total + Math.sign(other - own) + 1, -1);
    return halves / (2 * (places.length - 1));
  });
}

/** For those who give a game up and the others, who tie. Who gave it up gets nothing. */
export function sharesByForfeit(playerIds: readonly string[], gone: readonly string[]): number[] {
  const places = playerIds.map((id) => (gone.includes(id) ? 2 : 1));
  return sharesOf(places).map((share, side) => (places[side] === 1 ? share : 0));
}

/** By seat. A game that was cancelled gives nothing, and nor does one played elsewhere to those who did not come. */
function sharesIn({ seats, outside }: Game, results: Game['seats']): number[] {
  if (seats.length === 2 || results.every(({ result }) => !result))
    return results.map(({ result = 'loss' }) => POINTS_FOR[result]);
  if (!outside) return sharesOf(seats.map(({ place = 1 }) => place));
  const places = seats.map(({ playerId, forfeited }) =>
    forfeited
      ? Number.MAX_SAFE_INTEGER
      : (outside.sides.find(({ playerIds }) => playerIds.includes(playerId))?.place ?? 1),
  );
  return sharesOf(places).map((share, seat) => (seats[seat]?.forfeited ? 0 : share));
}

function inOrderOf(playerIds: readonly string[], { seats }: Game, bySeat: readonly number[]): number[] {
  return playerIds.map((id) => bySeat[seats.findIndex(({ playerId }) => playerId === id)] ?? 0);
}

/** `results` are the game's own, or those of a report that waits. */
export function pointsFor(playerIds: readonly string[], game: Game, results = game.seats): number[] {
  return inOrderOf(playerIds, game, sharesIn(game, results));
}

export function scoresFor(playerIds: readonly string[], game: Game): number[] {
  return inOrderOf(
    playerIds,
    game,
    game.seats.map(({ score = 0 }) => score),
  );
}

/** To six decimals, so that sums of thirds or of means are equal in whatever order they were added. */
export function rounded(figure: number): number {
  return Number(figure.toFixed(6)) + 0;
}

/** As people read it: to two decimals. */
export function figureText(figure: number): string {
  return String(Number(figure.toFixed(2)));
}

/** Such as 2½, or 2.33. */
export function scoreText(score: number): string {
  return score % 1 === 0.5 ? `${Math.floor(score) || ''}½` : figureText(score);
}
