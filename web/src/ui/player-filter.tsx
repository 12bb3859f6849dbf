import { UserRoundSearch, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.js';
import { Dialog } from './dialog.js';
import { type Named, PlayerPicker } from './player-picker.js';

interface FilterProps {
  /** The name of the chosen player. */
  chosen: string | undefined;
  onChange: (player?: Named) => void;
  /** Also offers players who have left the league. */
  withRemoved?: boolean;
}

export function PlayerFilter({ chosen, onChange, withRemoved }: FilterProps): JSX.Element {
  const [choosing, setChoosing] = useState(false);

  function choose(player: Named): void {
    setChoosing(false);
    onChange(player);
  }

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
          <PlayerPicker onPick={choose} onPickRemoved={withRemoved ? choose : undefined} />
        </Dialog>
      )}
    </>
  );
}
