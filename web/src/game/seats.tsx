import type { ComponentChildren, JSX } from 'preact';
import type { Game, Seat } from '../../../src/client/index.js';
import { Avatar } from '../ui/avatar.js';
import { figure, signed } from '../ui/words.js';

interface SeatsProps {
  game: Game;
  /** A line under the name of a seat that still plays. */
  newsOf: (seat: Seat) => string;
  beside?: (seat: Seat) => ComponentChildren;
}

export function Seats({ game, newsOf, beside }: SeatsProps): JSX.Element {
  const freeSeats = game.status === 'waiting' ? game.capacity - game.seats.length : 0;
  return (
    <ul class="seats" aria-label="Seats">
      {game.seats.map((seat) => (
        <li
          key={seat.playerId}
          class={game.toMove.includes(seat.playerId) || seat.result === 'win' ? 'on-turn' : undefined}
        >
          <Avatar id={seat.playerId} name={seat.name} />
          <span class="grow">
            <bdi class="name clip">{seat.name}</bdi>
            <small>{seat.forfeited ? 'Forfeited' : newsOf(seat)}</small>
          </span>
          {beside?.(seat)}
          {seat.score !== undefined && <span>Score {figure(seat.score)}</span>}
          {seat.delta && game.status !== 'voided' ? <b>{signed(seat.delta)}</b> : null}
        </li>
      ))}
      {freeSeats > 0 && (
        <li class="free">{freeSeats === 1 ? 'One seat is' : `${freeSeats} seats are`} free</li>
      )}
    </ul>
  );
}
