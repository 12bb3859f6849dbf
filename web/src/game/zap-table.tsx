import type { JSX } from 'preact';
import type { Game, Seat } from '../../../src/client/index.js';
import { Lobby } from './lobby.js';
import { Seats } from './seats.js';
import type { TableProps } from './table-props.js';
import { ZapRack } from './zap-rack.js';

function newsOf(seat: Seat, { moves }: Game): string {
  const last = moves.findLast((played) => 'playerId' in played && played.playerId === seat.playerId);
  if (last && 'word' in last) return `Played “${last.word}”`;
  return last && 'letter' in last ? `Passed, and drew “${last.letter}”` : '';
}

function SmallRack({ letters }: { letters: string }): JSX.Element {
  return (
    <span class="rack small">
      {Array.from(letters, (letter, place) => (
        <span key={place} class="tile">
          {letter}
        </span>
      ))}
    </span>
  );
}

export function ZapTable(props: TableProps): JSX.Element {
  const { game, mover } = props;
  return (
    <>
      <Seats
        game={game}
        newsOf={(seat) => newsOf(seat, game)}
        beside={({ playerId, letters }) => playerId !== mover && letters && <SmallRack letters={letters} />}
      />
      {game.status === 'waiting' && <Lobby {...props} />}
      {mover && <ZapRack key={mover} {...props} />}
    </>
  );
}
