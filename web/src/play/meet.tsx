import { Swords } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Kind } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { NumberField, SelectField } from '../ui/fields.js';
import type { Named } from '../ui/player-picker.js';
import { figure } from '../ui/words.js';
import { TermsFields, termsIn } from './terms-fields.js';
import { useMeans } from './use-means.js';
import { usePlayers } from './use-players.js';
import { useSeating } from './use-seating.js';

interface MeetProps {
  playerId: string;
  opponent?: Named;
  /** The bid to propose. */
  bid?: number;
}

function MeetDialog(
  props: MeetProps & { kinds: Kind[]; first: Kind; most: number; onClose: () => void },
): JSX.Element {
  const { playerId, opponent, bid = 0, kinds, first, onClose } = props;
  const seating = useSeating();
  const [offered, setOffered] = useState(first);
  const opponents = usePlayers(opponent ? [opponent.id] : [], 'challenge');
  const most = Math.min(props.most, opponents?.[0]?.points ?? Infinity);
  return (
    <FormDialog
      title={opponent ? `Challenge ${opponent.name}` : 'Find an opponent'}
      confirm={opponent ? 'Send the challenge' : 'Join the queue'}
      onClose={onClose}
      onSubmit={(entries) => {
        const terms = termsIn(entries, offered);
        const wish = { kind: offered.kind, playerId, bid: entries.number('bid'), seats: 2, terms };
        return seating.bid(opponent ? { ...wish, invited: [opponent.id] } : { ...wish, queued: true });
      }}
    >
      <p>
        {opponent
          ? 'The other seat is kept for them. Games between players who chose each other are not rated.'
          : 'You meet whoever asks for the same. The game is rated.'}
      </p>
      <SelectField
        label="Game"
        value={offered.kind}
        options={kinds.map((game) => [game.kind, game.title])}
        onChange={(chosen) => setOffered(kinds.find(({ kind }) => kind === chosen) ?? first)}
      />
      <TermsFields offered={offered} />
      {most > 0 && (
        <NumberField
          label="Bid"
          hint={`Up to ${figure(most)}. A bid of 0 moves no points.`}
          name="bid"
          defaultValue={Math.min(bid, most)}
          min={0}
          max={most}
        />
      )}
    </FormDialog>
  );
}

/** Finds an opponent through the queue, or challenges the one who is given. */
export function Meet(props: MeetProps): JSX.Element | null {
  const { offered } = useLeague();
  const { most } = useMeans();
  const [asking, setAsking] = useState(false);
  const kinds = offered.filter(({ seats }) => seats.min <= 2 && seats.max >= 2);
  const [first] = kinds;
  if (!first || most === undefined) return null;
  return (
    <>
      <Button look={props.opponent ? 'plain' : 'primary'} icon={Swords} onClick={() => setAsking(true)}>
        {props.opponent ? 'Challenge' : 'Find an opponent'}
      </Button>
      {asking && (
        <MeetDialog {...props} kinds={kinds} first={first} most={most} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
