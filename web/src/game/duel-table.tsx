import type { JSX } from 'preact';
import { type DuelView, takenIn } from '../../../src/domain/games/built-in/duel.js';
import { useLeague } from '../data/league.js';
import { Side, Throws } from './hands-table.js';
import { Lobby } from './lobby.js';
import { sealedHandOf } from './sealed-hand.js';
import { Seats } from './seats.js';
import type { TableProps } from './table-props.js';

export function DuelTable(props: TableProps): JSX.Element {
  const { game, mover, busy, move } = props;
  const { api, playerId = '' } = useLeague();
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
  const isPlaying = game.status === 'playing';
  const own = isPlaying && !mover ? sealedHandOf(game, playerId) : undefined;
  // While the duel goes on, the tiles are of the throw that is being made.
  const [left, right] = isPlaying
    ? game.seats.map((seat) => (seat.playerId === playerId ? own : undefined))
    : (last ?? []);
  return (
    <>
      <div class="duel">
        <Side name={first?.name ?? ''} hand={left} />
        <span class="versus" aria-label={`Throws taken: ${takenIn(view).join(' to ')}`} role="status">
          {takenIn(view).join(':')}
        </span>
        <Side name={second?.name ?? ''} hand={right} />
      </div>
      {isPlaying && (
        <p class="hint">
          Throw {game.turn} of {Number(game.terms?.throws)}.{' '}
          {own
            ? `Your hand is sealed: ${own}.`
            : game.toMove.length === 1
              ? 'One hand is sealed.'
              : 'Neither hand shows until both are thrown.'}
        </p>
      )}
      {isPlaying && last && (
        <p class="hint" role="status">
          <b>Throw {view.throws.length}:</b> <bdi>{first?.name}</bdi> threw {last[0]}, and{' '}
          <bdi>{second?.name}</bdi> threw {last[1]}.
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
