import { Check, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { markSeen } from '../results/failed-report.js';
import { Button } from '../ui/button.js';
import { Seats } from './seats.js';
import type { TableProps } from './table-props.js';

/** A game that was played elsewhere. */
export function ResultTable({ game, mover, busy, move }: TableProps): JSX.Element {
  const { api, may, playerId } = useLeague();
  const isSeated = game.seats.some((seat) => seat.playerId === playerId);
  function newsOf(seat: { playerId: string }): string {
    const side = game.sides?.find(({ playerIds }) => playerIds.includes(seat.playerId));
    return [`Place ${side?.place ?? ''}`, side?.score].filter(Boolean).join(' · ');
  }
  function reject(): void {
    if (game.reporterId === playerId) markSeen(game);
    move(() => api.rejectResult(game.id));
  }
  return (
    <>
      <Seats game={game} newsOf={newsOf} />
      {game.note && (
        <p class="hint">
          <bdi>{game.note}</bdi>
        </p>
      )}
      {game.status === 'reported' && (
        <div class="actions centred">
          {(may.organise || mover) && (
            <Button
              look="primary"
              icon={Check}
              busy={busy}
              onClick={() => move(() => api.confirmResult(game.id))}
            >
              Confirm
            </Button>
          )}
          {(may.organise || isSeated) && (
            <Button icon={X} disabled={busy} onClick={reject}>
              {game.reporterId === playerId ? 'Take it back' : 'Reject'}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
