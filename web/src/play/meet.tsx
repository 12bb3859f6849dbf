import { Swords } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { NumberField, SelectField } from '../ui/fields.js';
import type { Named } from '../ui/player-picker.js';
import { useMeans } from './use-means.js';
import { useSeating } from './use-seating.js';

/** Finds an opponent through the queue, or challenges the one who is given. */
export function Meet({ playerId, opponent }: { playerId: string; opponent?: Named }): JSX.Element | null {
  const { offered } = useLeague();
  const { most } = useMeans();
  const seating = useSeating();
  const kinds = offered.filter(({ seats }) => seats.min <= 2 && seats.max >= 2);
  const [asking, setAsking] = useState(false);
  const [kind = kinds[0]?.kind, setKind] = useState<string>();
  if (kind === undefined || most === undefined) return null;
  return (
    <>
      <Button look={opponent ? 'plain' : 'primary'} icon={Swords} onClick={() => setAsking(true)}>
        {opponent ? 'Challenge' : 'Find an opponent'}
      </Button>
      {asking && (
        <FormDialog
          title={opponent ? `Challenge ${opponent.name}` : 'Find an opponent'}
          confirm={opponent ? 'Send the challenge' : 'Join the queue'}
          onClose={() => setAsking(false)}
          onSubmit={(entries) => {
            const bid = { kind, playerId, bid: entries.number('bid'), seats: 2 };
            return seating.bid(opponent ? { ...bid, invited: [opponent.id] } : { ...bid, queued: true });
          }}
        >
          <p>
            {opponent
              ? 'The other seat is kept for them. Games between players who chose each other are not rated.'
              : 'You meet whoever asks for the same game and bid. The game is rated.'}
          </p>
          <SelectField
            label="Game"
            value={kind}
            options={kinds.map((game) => [game.kind, game.title])}
            onChange={setKind}
          />
          <NumberField label="Bid" hint="0 moves no points." name="bid" defaultValue={0} min={0} max={most} />
        </FormDialog>
      )}
    </>
  );
}
