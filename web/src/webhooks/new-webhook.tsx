import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { EventType } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useLeaving } from '../data/use-leaving.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { CopyButton } from '../ui/copy-button.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField, SelectField, TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';

const CHOICES: Record<string, { text: string; types?: EventType[] }> = {
  all: { text: 'Every event' },
  winners: {
    text: 'Winners and snapshots',
    types: ['SeasonEnded', 'PeriodEnded', 'TournamentFinished', 'SnapshotTaken'],
  },
  games: { text: 'Results of games', types: ['GamePlayed', 'GameVoided'] },
  runs: { text: 'Runs', types: ['ScoreRecorded', 'ScoreVoided'] },
};

function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title="The webhook’s secret" onClose={onClose}>
      <div class="stack">
        <pre class="unbroken">{secret}</pre>
        <p class="muted">
          It is shown only this once. Your program checks each delivery’s signature with it.
        </p>
        <div class="actions">
          <CopyButton text={secret}>Copy the secret</CopyButton>
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

export function NewWebhook(): JSX.Element {
  const { api, scoresOnly } = useLeague();
  const [choice, setChoice] = useState('all');
  const [secret, setSecret] = useState<string>();
  const leaving = useLeaving();

  async function add(entries: Entries): Promise<void> {
    const added = await api.webhooks.add({
      url: entries.text('url').trim(),
      types: CHOICES[choice]?.types,
      externalIds: entries.ticked('externalIds'),
    });
    if (added.secret === undefined || leaving.aborted) {
      // Nobody will ever see its secret: the first answer was lost, or the tab was left.
      await api.webhooks.remove(added.id);
      return leaving.aborted ? undefined : add(entries);
    }
    entries.reset();
    setSecret(added.secret);
  }

  return (
    <Card title="Add a webhook" lead="It sends what happens here to another program, as it happens.">
      <Form
        onSubmit={add}
        footer={({ busy }) => (
          <Button submit look="primary" icon={Plus} busy={busy}>
            Add the webhook
          </Button>
        )}
      >
        <TextField label="Address" name="url" placeholder="https://example.org/playledger" />
        <SelectField
          label="It is sent"
          value={choice}
          options={Object.entries(CHOICES)
            .filter(([name]) => name !== (scoresOnly ? 'games' : 'runs'))
            .map(([name, { text }]) => [name, text])}
          onChange={setChoice}
        />
        <CheckField label="Send external ids too" name="externalIds" />
      </Form>
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Card>
  );
}
