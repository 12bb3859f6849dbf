import { changed, type Game, type LoggedMove, type MadeMove, type Seat } from '../state.js';

export function seatOf(game: Game, playerId: string | undefined): number {
  return game.seats.findIndex((seat) => seat.playerId === playerId);
}

export function playerIdsAt(game: Game, seats: readonly number[]): string[] {
  return seats.map((seat) => game.seats[seat]?.playerId).filter((playerId) => playerId !== undefined);
}

/** The number of the next move, from 1. */
export function turnNumber(game: Game): number {
  return game.status === 'waiting' || game.status === 'cancelled' ? 0 : game.turn;
}

/** A game's moves, or only the latest `most`, oldest first. */
export function movesOf({ lastMove }: Game, most = Infinity): MadeMove[] {
  const moves = [];
  for (let made = lastMove; made && moves.length < most; made = made.previous) moves.push(made);
  return moves.reverse();
}

export function withSeat(game: Game, playerId: string, change: Partial<Seat>): Game {
  const seats = game.seats.map((seat) =>
    seat.playerId === playerId ? Object.assign({}, seat, change) : seat,
  );
  return changed(game, { seats });
}

export function turnFrom(
  game: Pick<Game, 'turnSeconds'>,
  atMs: number,
): Pick<Game, 'deadlineMs' | 'countedFromMs'> {
  return { deadlineMs: atMs + game.turnSeconds * 1000, countedFromMs: atMs };
}

export function firstTurn(game: Game, firstSeat: number, atMs: number): Game {
  return changed(game, {
    status: 'playing',
    toMove: [firstSeat],
    firstSeat,
    round: 1,
    ...turnFrom(game, atMs),
  });
}

/** Hands the turn to the next seat still playing. */
function turnAfter(game: Game, seat: number, atMs: number): Partial<Game> {
  let { round } = game;
  for (let step = 0; step < game.seats.length; step++) {
    seat = (seat + 1) % game.seats.length;
    if (seat === game.firstSeat) round++;
    if (!game.seats[seat]?.forfeited) break;
  }
  return Object.assign(turnFrom(game, atMs), { toMove: [seat], round });
}

/** Seats that were to move already, and still are, go on in the same turn and to the same deadline. */
function goesOn(waiting: readonly number[], toMove: readonly number[]): boolean {
  return toMove.length > 0 && toMove.every((seat) => waiting.includes(seat));
}

/** `toMove` is given by a game that says who is next. */
export function afterMove(
  game: Game,
  seat: number,
  logged: LoggedMove,
  atMs: number,
  toMove?: number[],
): Game {
  const { lastMove: previous, seats, round } = game;
  const { move, sealed, outcome } = logged;
  const lastMove = {
    previous,
    number: (previous?.number ?? 0) + 1,
    seat,
    seats,
    round,
    move,
    sealed,
    outcome,
  };
  const waiting = game.toMove.filter((other) => other !== seat);
  const isSameTurn = toMove !== undefined && goesOn(waiting, toMove);
  const next = changed(game, isSameTurn ? {} : turnAfter(game, seat, atMs));
  const turn = game.turn + (isSameTurn ? 0 : 1);
  return Object.assign(next, { lastMove, lastCause: 'moves' as const, turn, toMove: toMove ?? next.toMove });
}

export function afterForfeit(game: Game, playerId: string, atMs: number): Game {
  const seat = seatOf(game, playerId);
  const forfeitNumber = game.seats.filter(({ forfeited }) => forfeited).length + 1;
  const next = withSeat(game, playerId, { forfeited: true, forfeitNumber });
  const toMove = game.toMove.filter((other) => other !== seat);
  return changed(next, toMove.length > 0 ? { toMove } : turnAfter(next, seat, atMs));
}

export function withToMove(game: Game, toMove: number[], atMs: number): Game {
  return changed(game, goesOn(game.toMove, toMove) ? { toMove } : { toMove, ...turnFrom(game, atMs) });
}
