import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Bid, Kind } from '../../../src/client/index.js';
import { FormDialog } from '../ui/dialog.js';
import { NumberField, SelectField } from '../ui/fields.js';
import { counted } from '../ui/words.js';
import { TermsFields, termsIn } from './terms-fields.js';
import { useSeating } from './use-seating.js';

const BEGINNING = 'The game begins once every seat is taken.';

type Stakes = Pick<Bid, 'bid' | 'dictionary'> & { text: string };

function stakesFor({ kind }: Kind, bid: number): Stakes[] {
  const each = `${counted(bid, 'point')} each`;
  if (kind !== 'word-zap') {
    return [
      { bid, text: each },
      { bid: 0, text: 'Friendly' },
    ];
  }
  return [
    { bid, dictionary: 'english', text: `${each}, real words` },
    { bid: 0, dictionary: 'english', text: 'Friendly, real words' },
    { bid: 0, dictionary: 'none', text: 'Friendly, any letters' },
  ];
}

interface OpenProps {
  offered: Kind;
  playerId: string;
  bid: number;
  onClose: () => void;
}

/** Opens a game that can have several seats, or has terms. */
export function OpenDialog({ offered, playerId, bid, onClose }: OpenProps): JSX.Element {
  const {
    kind,
    title,
    seats: { min, max },
  } = offered;
  const seating = useSeating();
  const choices = stakesFor(offered, bid).slice(bid > 0 ? 0 : 1);
  const [chosen, setChosen] = useState('0');
  const { bid: staked = 0, dictionary } = choices[Number(chosen)] ?? {};
  const several = Math.max(2, min);
  const payment = kind === 'word-zap' ? 'The winner takes every bid.' : 'Whoever loses pays their bid.';
  return (
    <FormDialog
      title={`Open a game of ${title}`}
      confirm="Open the game"
      onClose={onClose}
      onSubmit={(entries) => {
        const seats = min === max ? max : entries.number('seats');
        return seating.bid({
          kind,
          playerId,
          bid: staked,
          seats: seats > 1 ? seats : undefined,
          dictionary,
          terms: termsIn(entries, offered),
        });
      }}
    >
      {max === 1 ? (
        <p>You bid {counted(bid, 'point')}.</p>
      ) : min === max ? (
        <p>
          It is for {max} players. {BEGINNING}
        </p>
      ) : (
        <NumberField
          label="Players"
          hint={BEGINNING}
          name="seats"
          defaultValue={several}
          min={staked > 0 ? min : several}
          max={max}
        />
      )}
      <TermsFields offered={offered} />
      {max > 1 && (
        <SelectField
          label="Stakes"
          hint={`${payment} A friendly moves no points.`}
          value={chosen}
          options={choices.map(({ text }, place) => [String(place), text])}
          onChange={setChosen}
        />
      )}
    </FormDialog>
  );
}
