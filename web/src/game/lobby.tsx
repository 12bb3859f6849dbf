import { UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { useSeating } from '../play/use-seating.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { PlayerPicker } from '../ui/player-picker.js';
import type { TableProps } from './table-props.js';

export function Lobby({ game, busy, move }: TableProps): JSX.Element {
  const { playerId, may } = useLeague();
  const seating = useSeating();
  const [choosing, setChoosing] = useState(false);
  const isSeated = game.seats.some((seat) => seat.playerId === playerId);
  return (
    <>
      <div class="actions centred">
        {playerId && !isSeated && (
          <Button look="primary" busy={busy} onClick={() => move(() => seating.join(game, playerId))}>
            Join this game
          </Button>
        )}
        {may.organise && (
          <Button icon={UserRoundPlus} onClick={() => setChoosing(true)}>
            Seat a player
          </Button>
        )}
        <CopyButton text={location.href}>Copy the invitation</CopyButton>
      </div>
      <p class="hint">Every player in the league sees this game under Play.</p>
      {choosing && (
        <Dialog title="Seat a player" onClose={() => setChoosing(false)}>
          <PlayerPicker
            mayAdd
            onPick={({ id }) => {
              setChoosing(false);
              move(() => seating.join(game, id));
            }}
          />
        </Dialog>
      )}
    </>
  );
}
