import type { JSX } from 'preact';
import { atText, isDate } from '../board/at-words.js';
import { useSnapshots } from '../board/use-snapshots.js';
import type { Params } from '../data/address.js';
import { SelectField } from './fields.js';
import { capitalised, moment } from './words.js';

const A_DAY = 'day';

/** The end of that day where the reader is. */
const endOf = (day: string): string => new Date(`${day}T23:59:59.999`).toISOString();

function dayOf(instant: string): string {
  const date = new Date(instant);
  return Number.isNaN(date.getTime())
    ? ''
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The day whose end `at` is, if it is the end of one. */
function dayEndedBy(at: string): string | undefined {
  if (isDate(at)) return at;
  const day = at.includes('T') && dayOf(at);
  return day && endOf(day) === at ? day : undefined;
}

interface MomentProps {
  label: string;
  /** What no choice means. */
  open: string;
  value?: string;
  onChange: (at: string | undefined) => void;
}

function MomentField({ label, open, value = '', onChange }: MomentProps): JSX.Element {
  const snapshots = useSnapshots().data ?? [];
  const shownDay = dayEndedBy(value);
  const options = snapshots.map(({ label: name, at }): [string, string] => [
    `snapshot:${name}`,
    at ? `${name} (${moment(at)})` : name,
  ]);
  // An address may also hold a position or an instant.
  if (value && !shownDay && !options.some(([each]) => each === value))
    options.push([value, capitalised(atText(value))]);
  return (
    <div class="stack grow">
      <SelectField
        label={label}
        value={shownDay ? A_DAY : value}
        options={[['', open], ...options, [A_DAY, 'The end of a day…']]}
        onChange={(to) => onChange(to === A_DAY ? endOf(dayOf(new Date().toISOString())) : to || undefined)}
      />
      {shownDay && (
        <input
          type="date"
          aria-label={`${label}: the day`}
          max="9999-12-30"
          defaultValue={shownDay}
          onChange={({ currentTarget: day }) => day.value && day.validity.valid && onChange(endOf(day.value))}
        />
      )}
    </div>
  );
}

export function PeriodFields({
  period,
  onChange,
}: {
  period: Params;
  onChange: (period: Params) => void;
}): JSX.Element {
  const { from, to } = period;
  return (
    <div class="period">
      <MomentField
        label="From"
        open="The beginning"
        value={from}
        onChange={(at) => onChange({ from: at, to })}
      />
      <MomentField label="To" open="Now" value={to} onChange={(at) => onChange({ from, to: at })} />
    </div>
  );
}
