import { CalendarDays, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NewSeason, Season } from '../../../src/client/index.js';
import { ENDING_WORDS } from '../../../src/domain/seasons/schedule.js';
import type { Repeat } from '../../../src/domain/state.js';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { listed, titleOf } from '../../../src/domain/wording.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { SelectField, SlugField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { PageHead } from '../ui/page-head.js';
import { CursorPager } from '../ui/pager.js';
import { RepeatField, TimeField, withOffset } from '../ui/repeat-fields.js';
import { Empty, Loaded } from '../ui/states.js';
import { capitalised, moment } from '../ui/words.js';

const ENDINGS: [NewSeason['then'], string][] = [
  ['reset', 'Everybody starts again'],
  ['continue', 'Play goes on'],
  ['close', 'The league closes'],
];

function NewSeasonCard(): JSX.Element {
  const { api, offered } = useLeague();
  const [then, setThen] = useState<NewSeason['then']>('reset');
  const [repeat, setRepeat] = useState<Repeat | ''>('');
  async function schedule(entries: Entries): Promise<void> {
    await api.scheduleSeason({
      label: entries.text('label'),
      endsAt: withOffset(entries.text('endsAt')),
      then,
      repeat: then === 'close' || !repeat ? undefined : repeat,
    });
  }
  return (
    <Card title="Set the season’s end" lead="Every board is kept as it stands at that moment.">
      <Form
        onSubmit={schedule}
        footer={({ busy }) => (
          <Button submit look="primary" busy={busy}>
            Set the end
          </Button>
        )}
      >
        <SlugField label="Label" name="label" placeholder="spring" />
        <TimeField label="It ends" name="endsAt" />
        <SelectField
          label="Then"
          hint={
            then === 'continue' || offered.length === 0
              ? undefined
              : 'Open games end with it, and those against the computer are lost.'
          }
          value={then}
          options={ENDINGS}
          onChange={(chosen) => setThen(chosen as NewSeason['then'])}
        />
        {then !== 'close' && <RepeatField value={repeat} optional onChange={setRepeat} />}
      </Form>
    </Card>
  );
}

function Coming({ label, endsAt, then, repeat }: Season): JSX.Element {
  const { api, may } = useLeague();
  const [asking, setAsking] = useState<'move' | 'call off'>();
  const close = (): void => setAsking(undefined);
  const move = (entries: Entries): Promise<unknown> =>
    api.scheduleSeason({
      label: repeat ? label.replace(/-\d+$/, '') : label,
      endsAt: withOffset(entries.text('endsAt')),
      then,
      repeat,
      replace: true,
    });
  return (
    <li class="row">
      <div class="grow stack">
        <span>
          <b>{label}</b> <span class="tag">Now</span>
          <small>
            Ends {moment(endsAt)}. {capitalised(ENDING_WORDS[then])}
            {repeat && `, ${repeat}`}.
          </small>
        </span>
        {may.organise && (
          <div class="actions">
            <Button onClick={() => setAsking('move')}>Move</Button>
            <Button onClick={() => setAsking('call off')}>Call off</Button>
          </div>
        )}
      </div>
      {asking === 'move' && (
        <FormDialog title={`Move the end of ${label}`} confirm="Move it" onSubmit={move} onClose={close}>
          <TimeField label="It ends" name="endsAt" />
          {repeat && <p>The seasons after it follow {repeat} from then.</p>}
        </FormDialog>
      )}
      {asking === 'call off' && (
        <FormDialog
          title={`Call off the end of ${label}?`}
          confirm="Call it off"
          danger
          onSubmit={() => api.callOffSeason(label)}
          onClose={close}
        >
          <p>
            Play goes on with no end{repeat && `, and the ${repeat} series stops`}. Past seasons stay as they
            are.
          </p>
        </FormDialog>
      )}
    </li>
  );
}

function Ended({ label, endsAt, winners }: Season): JSX.Element {
  const { titles, link } = useLeague();
  const showsPoints = useShowsPoints();
  const boards = [...new Set(winners.map(({ board }) => board))].filter(
    (board) => board !== POINTS_BOARD || showsPoints,
  );
  return (
    <li>
      <a class="row" href={link('', { at: `snapshot:${label}` })}>
        <span class="grow">
          <b>{label}</b> <span class="muted">{moment(endsAt)}</span>
          {winners.length === 0 && <small>Nothing counted, so nobody won.</small>}
          {boards.map((board) => (
            <small key={board}>
              {titleOf(board, titles)}:{' '}
              {listed(winners.flatMap((winner) => (winner.board === board ? winner.name : [])))}
            </small>
          ))}
        </span>
        <ChevronRight />
      </a>
    </li>
  );
}

export function SeasonsScreen(): JSX.Element {
  const { api, league, may } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const seasons = useRead(
    'seasons',
    () => api.seasons({ cursor, limit: 12 }),
    [cursor],
    eventsOfType('SeasonScheduled', 'SeasonCalledOff', 'SeasonEnded'),
  );
  const maySchedule = may.organise && !league.season;
  return (
    <>
      <PageHead title="Seasons" />
      <div class={maySchedule ? 'split aside-first' : 'stack'}>
        {maySchedule && <NewSeasonCard />}
        <div class="card">
          <Loaded query={seasons}>
            {({ items, next }) => (
              <>
                {items.length === 0 && <Empty icon={CalendarDays} title="No seasons yet" />}
                <ul class="rows">
                  {items.map((season) =>
                    season.status === 'coming' ? (
                      <Coming key={season.label} {...season} />
                    ) : (
                      <Ended key={season.label} {...season} />
                    ),
                  )}
                </ul>
                <CursorPager cursor={cursor} next={next} onTurn={setCursor} />
              </>
            )}
          </Loaded>
        </div>
      </div>
    </>
  );
}
