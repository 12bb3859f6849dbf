import { changed, type Game, type Seat, type Turn } from './state.js';

export function turnOf(game: Game): Turn {
  if (!game.turn) throw new Error(`Game ${game.id} is not being played.`);
  return game.turn;
}

export function seatOnTurn(game: Game): Seat {
  const seat = game.seats[turnOf(game).seat];
  if (!seat) throw new Error(`Game ${game.id} has no seat ${turnOf(game).seat}.`);
  return seat;
}

/** The number of the next move, from 1. */
export function turnNumber(game: Game): number {
  return game.status === 'waiting' || game.status === 'cancelled' ? 0 : game.moves.length + 1;
}

export function withSeat(game: Game, playerId: string, change: Partial<Seat>): Game {
  const seats = game.seats.map((seat) =>
    seat.playerId === playerId ? Object.assign({}, seat, change) : seat,
  );
  return changed(game, { seats });
}

function withTurn(game: Game, turn: Turn, atMs: number): Game {
  return changed(game, { status: 'playing', turn, deadlineMs: atMs + game.turnSeconds * 1000 });
}

export function firstTurn(game: Game, firstSeat: number, atMs: number): Game {
  return withTurn(game, { seat: firstSeat, firstSeat, round: 1 }, atMs);
}

/** Hands the turn to the next seat still playing. A round ends each time the first seat's place comes up. */
export function nextTurn(game: Game, atMs: number): Game {
  const turn = { ...turnOf(game) };
  for (let step = 0; step < game.seats.length; step++) {
    turn.seat = (turn.seat + 1) % game.seats.length;
    if (turn.seat === turn.firstSeat) turn.round++;
    if (!game.seats[turn.seat]?.forfeited) break;
  }
  return withTurn(game, turn, atMs);
}

export function afterMove(game: Game, move: Game['moves'][number], atMs: number): Game {
  return nextTurn(changed(game, { moves: [...game.moves, move] }), atMs);
}
