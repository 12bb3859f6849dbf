import type { JSX } from 'preact';
import type { Game, Seat } from '../../../src/client/index.js';
import { Avatar } from '../ui/avatar.js';
import { signed } from '../ui/words.js';
import type { TableProps } from './table-props.js';
import { ZapLobby } from './zap-lobby.js';
import { ZapRack } from './zap-rack.js';

function newsOf(seat: Seat, { moves }: Game): string {
  if (seat.forfeited) return 'Forfeited';
  const last = moves.findLast((played) => 'playerId' in played && played.playerId === seat.playerId);
  if (last && 'word' in last) return `Played “${last.word}”`;
  return last && 'letter' in last ? `Passed, and drew “${last.letter}”` : '';
}

export function ZapTable(props: TableProps): JSX.Element {
  const { game, mover } = props;
  const freeSeats = game.status === 'waiting' ? game.capacity - game.seats.length : 0;
  return (
    <>
      <ul class="seats" aria-label="Seats">
        {game.seats.map((seat) => (
          <li
            key={seat.playerId}
            class={seat.playerId === game.turnOf || seat.result === 'win' ? 'on-turn' : undefined}
          >
            <Avatar id={seat.playerId} name={seat.name} />
            <span class="grow">
              <bdi class="name clip">{seat.name}</bdi>
              <small>{newsOf(seat, game)}</small>
            </span>
            {seat.playerId !== mover && seat.letters && (
              <span class="rack small">
                {Array.from(seat.letters, (letter, place) => (
                  <span key={place} class="tile">
                    {letter}
                  </span>
                ))}
              </span>
            )}
            {seat.delta && game.status !== 'voided' ? <b>{signed(seat.delta)}</b> : null}
          </li>
        ))}
        {freeSeats > 0 && (
          <li class="free">{freeSeats === 1 ? 'One seat is' : `${freeSeats} seats are`} free</li>
        )}
      </ul>
      {game.status === 'waiting' && <ZapLobby {...props} />}
      {mover && <ZapRack key={mover} {...props} />}
    </>
  );
}
