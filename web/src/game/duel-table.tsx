import type { JSX } from 'preact';
import { type DuelView, takenIn } from '../../../src/domain/games/built-in/duel.js';
import { useLeague } from '../data/league.js';
import { Side, Throws } from './hands-table.js';
import { Lobby } from './lobby.js';
import { Seats } from './seats.js';
import type { TableProps } from './table-props.js';

export function DuelTable(props: TableProps): JSX.Element {
  const { game, mover, busy, move } = props;
  const { api } = useLeague();
  const view = game.view as DuelView | null;
  if (!view)
    return (
      <>
        <Seats game={game} newsOf={() => ''} />
        {game.status === 'waiting' && <Lobby {...props} />}
      </>
    );
  const [first, second] = game.seats;
  const last = view.throws.at(-1);
  return (
    <>
      <div class="duel">
        <Side name={first?.name ?? ''} hand={last?.[0]} />
        <span class="versus" aria-label={`Throws taken: ${takenIn(view).join(' to ')}`} role="status">
          {takenIn(view).join(':')}
        </span>
        <Side name={second?.name ?? ''} hand={last?.[1]} />
      </div>
      {game.status === 'playing' && (
        <p class="hint">
          Throw {game.turn} of {Number(game.terms?.throws)}.{' '}
          {game.toMove.length === 1 ? 'One hand is sealed.' : 'Neither hand shows until both are thrown.'}
        </p>
      )}
      {mover && (
        <Throws
          game={game}
          busy={busy}
          move={move}
          send={(hand) => api.makeMove(game.id, { hand }, { playerId: mover, turn: game.turn })}
        />
      )}
    </>
  );
}
