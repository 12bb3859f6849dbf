import { CalendarClock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Schedule } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { SlugField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { RepeatField, TimeField, withOffset } from '../ui/repeat-fields.js';
import { Loaded } from '../ui/states.js';
import { capitalised, moment } from '../ui/words.js';

function NewScheduleDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { api } = useLeague();
  const [repeat, setRepeat] = useState<Schedule['repeat']>('weekly');
  const create = (entries: Entries): Promise<unknown> =>
    api.schedules.create({
      label: entries.text('label'),
      firstAt: withOffset(entries.text('firstAt')),
      repeat,
    });
  return (
    <FormDialog title="New schedule" confirm="Set it" onSubmit={create} onClose={onClose}>
      <SlugField label="Label" hint="Each snapshot adds its date." name="label" placeholder="week" />
      <TimeField label="First snapshot" name="firstAt" />
      <RepeatField value={repeat} onChange={setRepeat} />
    </FormDialog>
  );
}

function ScheduleRow({ label, repeat, nextAt }: Schedule): JSX.Element {
  const { api } = useLeague();
  const [asking, setAsking] = useState(false);
  return (
    <li class="row">
      <span class="grow">
        <b>{label}</b>
        <small>
          {capitalised(repeat)}, next {moment(nextAt)}
        </small>
      </span>
      <Button onClick={() => setAsking(true)}>End</Button>
      {asking && (
        <FormDialog
          title={`End the schedule ${label}?`}
          confirm="End it"
          danger
          onSubmit={() => api.schedules.end(label)}
          onClose={() => setAsking(false)}
        >
          <p>It takes no more snapshots. Those that it took stay.</p>
        </FormDialog>
      )}
    </li>
  );
}

export function SchedulesCard(): JSX.Element {
  const { api } = useLeague();
  const [isAdding, setAdding] = useState(false);
  const schedules = useRead(
    'schedules',
    () => api.schedules.list(),
    [],
    eventsOfType('ScheduleCreated', 'ScheduleAdvanced', 'ScheduleEnded'),
  );
  return (
    <Card title="Schedules" lead="Have a snapshot taken each day, week or month.">
      <Loaded query={schedules}>
        {({ items }) => (
          <>
            {items.length > 0 && (
              <ul class="rows">
                {items.map((schedule) => (
                  <ScheduleRow key={schedule.label} {...schedule} />
                ))}
              </ul>
            )}
            <div class="actions">
              <Button icon={CalendarClock} onClick={() => setAdding(true)}>
                New schedule
              </Button>
            </div>
          </>
        )}
      </Loaded>
      {isAdding && <NewScheduleDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
