// From what a game says of its end to what the log says of each seat.
import { type Game, isAgainstComputer, type Placing, type Result, type Seat } from '../state.js';

/** What a game says of one seat at its end. */
export type Finish = Result | Placing;

/** The log has `place` only where the game gave places. */
export interface SeatResult extends Partial<Placing> {
  playerId: string;
  result: Result;
}

/** The computer always has the place of a tie. */
export const PLACES: Record<Result, number> = { win: 1, tie: 2, loss: 3 };

export function isPlacing(finish: Finish | undefined): finish is Placing {
  return typeof finish === 'object';
}

/** Places from 1, lowest first. Equals share a place, and use up as many. */
function ranked(marks: readonly number[]): number[] {
  return marks.map((mark) => 1 + marks.filter((other) => other < mark).length);
}

/** Between players somebody must take the bids, so if all would lose, the seats that still play tie. */
function byWords(game: Game, words: readonly (Result | undefined)[]): SeatResult[] {
  const results = game.seats.map(({ forfeited }, seat) => (forfeited ? 'loss' : (words[seat] ?? 'loss')));
  const allLose = !isAgainstComputer(game) && results.every((result) => result === 'loss');
  return game.seats.map(({ playerId, forfeited }, seat) => ({
    playerId,
    result: allLose && !forfeited ? 'tie' : (results[seat] ?? 'loss'),
  }));
}

/** The game's places stand, unless nobody is first or a seat has forfeited. Such seats come behind all others. */
function placesOf(game: Game, placings: readonly Placing[]): number[] {
  const given = placings.map(({ place }) => place);
  const hasForfeit = game.seats.some(({ forfeited }) => forfeited);
  if (isAgainstComputer(game)) return hasForfeit ? [2] : given;
  if (!hasForfeit && given.includes(1)) return given;
  const last = Math.max(...given);
  return ranked(given.map((place, seat) => place + (game.seats[seat]?.forfeited ? last : 0)));
}

function byPlaces(game: Game, placings: readonly Placing[]): SeatResult[] {
  const places = placesOf(game, placings);
  const first = places.filter((place) => place === 1).length > 1 ? 'tie' : 'win';
  return game.seats.map(({ playerId }, seat) => {
    const [place, score] = [places[seat], placings[seat]?.score];
    return { playerId, result: place === 1 ? first : 'loss', place, ...(score !== undefined && { score }) };
  });
}

export function seatResults(game: Game, finishes: readonly Finish[] = []): SeatResult[] {
  const placings = finishes.filter(isPlacing);
  if (placings.length === game.seats.length) return byPlaces(game, placings);
  return byWords(
    game,
    finishes.map((finish) => (isPlacing(finish) ? undefined : finish)),
  );
}

export function finishOf({ result, place, score }: SeatResult): Finish {
  return place === undefined ? result : { place, score };
}

/** The results of a game in which too few seats are left to play on. */
export function resultsByForfeit(game: Game): Result[] | undefined {
  const seatsLeft = game.seats.filter(({ forfeited }) => !forfeited).length;
  if (seatsLeft >= (isAgainstComputer(game) ? 1 : 2)) return undefined;
  return game.seats.map(({ forfeited }) => (forfeited ? 'loss' : 'win'));
}

/** A game's seats at its end. Where the log has no places, they follow from the sides or from the words. */
export function finishedSeats(game: Game, results: readonly SeatResult[]): Seat[] {
  const sides = game.seats.some(({ forfeited }) => forfeited) ? undefined : game.outside?.sides;
  const marks = results.map(({ result }) => PLACES[result]);
  const byWord = ranked(isAgainstComputer(game) ? [...marks, PLACES.tie] : marks);
  return game.seats.map((seat, at) => {
    const { result, place, score } = results[at] ?? {};
    const side = sides?.find(({ playerIds }) => playerIds.includes(seat.playerId));
    return Object.assign({}, seat, { result, place: place ?? side?.place ?? byWord[at], score });
  });
}
