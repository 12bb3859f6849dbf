import { UserRoundSearch, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.js';
import { Dialog } from './dialog.js';
import { PlayerPicker } from './player-picker.js';

interface FilterProps {
  /** The name of the chosen player. */
  chosen: string | undefined;
  onChange: (player?: { id: string; name: string }) => void;
}

export function PlayerFilter({ chosen, onChange }: FilterProps): JSX.Element {
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      {chosen === undefined ? (
        <Button icon={UserRoundSearch} onClick={() => setChoosing(true)}>
          Any player
        </Button>
      ) : (
        <Button look="primary" label={`${chosen}: clear this filter`} onClick={() => onChange()}>
          <bdi class="clip">{chosen}</bdi> <X />
        </Button>
      )}
      {choosing && (
        <Dialog title="Show one player" onClose={() => setChoosing(false)}>
          <PlayerPicker
            onPick={(player) => {
              setChoosing(false);
              onChange(player);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
