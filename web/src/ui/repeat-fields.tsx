// The fields of whatever comes at a set time, and perhaps again and again: a season's end, or a snapshot.
import type { JSX } from 'preact';
import { type Repeat, REPEATS } from '../../../src/domain/state.js';
import { useLeague } from '../data/league.js';
import { Field, SelectField } from './fields.js';
import { capitalised } from './words.js';

/** A time by this device's clock, with its offset, so that the service can refuse a repeat by another clock than the league's. */
export function withOffset(local: string): string {
  const minutes = -new Date(local).getTimezoneOffset();
  return `${local}${minutes < 0 ? '-' : '+'}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
}

export function TimeField({ label, name }: { label: string; name: string }): JSX.Element {
  return (
    <Field label={label} hint="By this device’s clock.">
      {(wiring) => <input {...wiring} name={name} type="datetime-local" max="9999-01-01T00:00" required />}
    </Field>
  );
}

interface RepeatProps<Value> {
  value: Value;
  /** Offers "Never", whose value is empty. */
  optional?: boolean;
  onChange: (value: Value) => void;
}

export function RepeatField<Value extends Repeat | ''>({
  value,
  optional,
  onChange,
}: RepeatProps<Value>): JSX.Element {
  const { league } = useLeague();
  const repeats = REPEATS.map((repeat): [string, string] => [repeat, capitalised(repeat)]);
  return (
    <SelectField
      label="Repeat"
      hint={`By the calendar of the league’s time zone, ${league.timeZone}.`}
      value={value}
      options={optional ? [['', 'Never'], ...repeats] : repeats}
      onChange={(chosen) => onChange(chosen as Value)}
    />
  );
}
