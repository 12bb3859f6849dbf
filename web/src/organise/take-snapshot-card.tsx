import { Flag } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { SlugField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { toast } from '../ui/toasts.js';

export function TakeSnapshotCard(): JSX.Element {
  const { api } = useLeague();
  async function take(entries: Entries): Promise<void> {
    const { label } = await api.takeSnapshot({ label: entries.text('label') });
    entries.reset();
    toast(`The snapshot ${label} was taken.`);
  }

  return (
    <Card
      title="Take a snapshot"
      lead="It gives the board as it stands a label, and a mark on the time slider."
    >
      <Form
        onSubmit={take}
        footer={({ busy }) => (
          <Button submit look="primary" icon={Flag} busy={busy}>
            Take the snapshot
          </Button>
        )}
      >
        <SlugField
          label="Label"
          hint="It can never be erased, so leave names out."
          name="label"
          placeholder="week-1"
        />
      </Form>
    </Card>
  );
}
