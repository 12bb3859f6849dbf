import { QrCode } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NewKey, Progress } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useStore } from '../data/store.js';
import { useLeaving } from '../data/use-leaving.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { PlayerPicker } from '../ui/player-picker.js';
import { ProgressBar } from '../ui/progress-bar.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { CardSheet } from './card-sheet.js';
import { issueClassLinks } from './class-links.js';
import { KeyList } from './key-list.js';
import { LetBackIn } from './let-back-in.js';
import { LocalOnlyWarning } from './link-card.js';
import { LinkDialog } from './link-dialog.js';
import { madeLinks } from './made-links.js';

function WholeClass(): JSX.Element {
  const { api, league, me } = useLeague();
  const leaving = useLeaving();
  const [progress, setProgress] = useState<Progress>();
  const [stop, setStop] = useState<AbortController>();

  async function issue(entries: Entries): Promise<void> {
    const stopping = new AbortController();
    setStop(stopping);
    setProgress(undefined);
    const signal = AbortSignal.any([leaving, stopping.signal]);
    const made = await issueClassLinks(api, me, {
      onlyUnlinked: entries.ticked('unlinked'),
      signal,
      onProgress: setProgress,
    });
    if (made > 0) document.querySelector('.card:has(.card-sheet)')?.scrollIntoView();
    if (made > 0 || !signal.aborted)
      toast(made > 0 ? `${counted(made, 'link')} made.` : 'Every player has a link already.');
  }

  return (
    <Card
      title="For everybody"
      lead="A personal link for each player, as QR cards to print or as a spreadsheet."
    >
      <Form
        onSubmit={issue}
        footer={({ busy }) => (
          <>
            <Button submit look="primary" icon={QrCode} busy={busy} disabled={league.players === 0}>
              Make the links
            </Button>
            {busy && <Button onClick={() => stop?.abort()}>Stop</Button>}
            {busy && progress && <ProgressBar label="Links" {...progress} />}
          </>
        )}
      >
        <CheckField
          label="Only for players who have none"
          hint="One who joined by a code has a link, even after signing out."
          name="unlinked"
          defaultChecked
        />
      </Form>
    </Card>
  );
}

function OnePerson(): JSX.Element {
  const [choosing, setChoosing] = useState(false);
  const [chosen, setChosen] = useState<{ holder: string; terms: NewKey }>();
  return (
    <Card title="For one person">
      <div class="actions">
        <Button onClick={() => setChoosing(true)}>A player</Button>
        <Button onClick={() => setChosen({ holder: 'Auditor', terms: { role: 'auditor' } })}>
          An auditor
        </Button>
        <Button onClick={() => setChosen({ holder: 'Organiser', terms: { role: 'organiser' } })}>
          An organiser
        </Button>
        <Button onClick={() => setChosen({ holder: 'Scorer', terms: { role: 'scorer' } })}>A scorer</Button>
      </div>
      {choosing && (
        <Dialog title="Whose link?" onClose={() => setChoosing(false)}>
          <PlayerPicker
            onPick={({ id, name }) => {
              setChoosing(false);
              setChosen({ holder: name, terms: { role: 'player', playerId: id } });
            }}
          />
        </Dialog>
      )}
      {chosen && <LinkDialog {...chosen} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}

export function LinksTab(): JSX.Element {
  const { league } = useLeague();
  const links = useStore(madeLinks).filter(({ slug }) => slug === league.slug);
  return (
    <>
      <LocalOnlyWarning />
      <div class="split aside-first">
        <div class="stack">
          <WholeClass />
          <LetBackIn />
          <OnePerson />
        </div>
        <KeyList />
      </div>
      {/* It grows while links are made, and would push Stop away if it came first. */}
      {links.length > 0 && <CardSheet links={links} />}
    </>
  );
}
