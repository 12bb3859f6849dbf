import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type PresetName, PRESETS, presetSettings } from '../../../src/domain/leagues/presets.js';
import { settingsOf } from '../../../src/domain/leagues/settings.js';
import { addressOf, goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { PageHead } from '../ui/page-head.js';
import { CursorPager } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { SettingsFields } from './settings-fields.js';
import { deviceTimeZone } from './time-zones.js';
import { TitleFields } from './title-fields.js';
import { useSettingsDraft } from './use-settings-draft.js';

const PAGE_ROWS = 30;

function NewLeagueDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { service, kinds } = useLeague();
  const [preset, setPreset] = useState<PresetName>();
  const timeZone = deviceTimeZone();
  const start = preset && { ...presetSettings(preset, kinds), ...(timeZone && { timeZone }) };
  const draft = useSettingsDraft(settingsOf(start ?? {}));

  async function create(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    const { slug } = await service.createLeague({
      slug: entries.text('slug'),
      ...settingsOf(start ?? {}, draft.changes),
      ...{ closed: undefined },
      title: entries.text('title').trim() || undefined,
    });
    goOn(addressOf(slug));
  }

  return (
    <FormDialog title="New league" confirm="Create the league" onSubmit={create} onClose={onClose}>
      <TitleFields example="Class 7B" />
      <SelectField
        label="It is for"
        hint={preset && PRESETS[preset].about}
        value={preset ?? ''}
        options={[
          ['', 'Anything: no limits'],
          ...Object.entries(PRESETS).map(([name, { title }]): [string, string] => [name, title]),
        ]}
        onChange={(chosen) => setPreset(chosen ? (chosen as PresetName) : undefined)}
      />
      <SettingsFields
        {...draft}
        scoresOnly={preset === 'scores'}
        scoreBoards={[]}
        showsPoints={preset !== 'scores' && preset !== 'club'}
      />
    </FormDialog>
  );
}

export function LeaguesScreen(): JSX.Element {
  const { service, league: open, may } = useLeague();
  const [cursor, setCursor] = useState<string>();
  const [creating, setCreating] = useState(false);
  const leagues = useRead('leagues', () => service.leagues({ cursor, limit: PAGE_ROWS }), [cursor]);

  return (
    <>
      <PageHead title="Leagues" lead="Each has its own players, boards and history.">
        {may.createLeagues && (
          <Button look="primary" icon={Plus} onClick={() => setCreating(true)}>
            New league
          </Button>
        )}
      </PageHead>
      <Loaded query={leagues}>
        {({ items, next }) => (
          <>
            <div class="thirds">
              {items.map((league) => (
                <a
                  key={league.slug}
                  class="card offer"
                  href={addressOf(league.slug)}
                  aria-current={league.slug === open.slug}
                >
                  <b>{league.title ?? league.slug}</b>
                  <span class="muted">
                    {counted(league.players, 'player')} · {league.public ? 'Public' : 'Private'}
                    {league.closed && ' · Closed'}
                  </span>
                </a>
              ))}
            </div>
            <CursorPager cursor={cursor} next={next} onTurn={setCursor} />
          </>
        )}
      </Loaded>
      {creating && <NewLeagueDialog onClose={() => setCreating(false)} />}
    </>
  );
}
