import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../../../src/rules/limits.js';
import { FormDialog } from '../ui/dialog.js';
import { NumberField, SelectField } from '../ui/fields.js';
import { counted } from '../ui/words.js';
import { useSeating } from './use-seating.js';

export function ZapDialog({
  playerId,
  bid,
  onClose,
}: {
  playerId: string;
  bid: number;
  onClose: () => void;
}): JSX.Element {
  const seating = useSeating();
  const [stakes, setStakes] = useState(bid > 0 ? 'staked' : 'friendly');
  const options: [string, string][] = [
    ['staked', `${counted(bid, 'point')} each, real words`],
    ['friendly', 'Friendly, real words'],
    ['letters', 'Friendly, any letters'],
  ];
  return (
    <FormDialog
      title="Open a game of Word Zap"
      confirm="Open the game"
      onClose={onClose}
      onSubmit={(entries) =>
        seating.open({
          kind: 'word-zap',
          playerId,
          bid: stakes === 'staked' ? bid : 0,
          seats: entries.number('seats'),
          dictionary: stakes === 'letters' ? 'none' : 'english',
        })
      }
    >
      <NumberField
        label="Players"
        hint="The game begins once every seat is taken."
        name="seats"
        defaultValue={2}
        min={2}
        max={LIMITS.seats}
      />
      <SelectField
        label="Stakes"
        hint="The winner takes every bid. A friendly moves no points."
        value={stakes}
        options={options.slice(bid > 0 ? 0 : 1)}
        onChange={setStakes}
      />
    </FormDialog>
  );
}
