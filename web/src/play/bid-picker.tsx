import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { Field } from '../ui/fields.js';
import { figure } from '../ui/words.js';

const USUAL_BIDS = [5, 10, 25, 50];

interface BidProps {
  /** As typed. */
  bid: string;
  most: number;
  onChange: (bid: string) => void;
}

export function BidPicker({ bid, most, onChange }: BidProps): JSX.Element {
  const { maxBid } = useLeague().league;
  const choices = [...USUAL_BIDS.filter((usual) => usual < most), most];
  return (
    <div class="bid card">
      <Field label="Your bid">
        {(wiring) => (
          <input
            {...wiring}
            type="number"
            inputMode="numeric"
            min={1}
            max={most}
            step={1}
            required
            value={bid}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="coins">
        {choices.map((points) => (
          <button
            key={points}
            type="button"
            class="coin"
            aria-pressed={Number(bid) === points}
            onClick={() => onChange(String(points))}
          >
            {points === most ? (most === maxBid ? 'Most' : 'All') : points}
          </button>
        ))}
      </div>
      <p class="muted">Win and you gain it. Lose and it is gone. You can bid up to {figure(most)}.</p>
    </div>
  );
}
