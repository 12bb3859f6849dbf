import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { useStore } from '../data/store.js';
import { breach, keptOf, trustAnew } from '../data/witnessing.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { Notice } from '../ui/notice.js';
import { saveFile, saveJson } from '../ui/save-file.js';

const HEADLINES: Partial<Record<string, string>> = {
  forked: 'This league’s history has been rewritten',
  'rolled-back': 'Part of this league’s history is gone',
  'other-key': 'This is not the league that this browser knew',
};

export function BreachAlarm(): JSX.Element | null {
  const { api } = useLeague();
  const found = useStore(breach);
  const [asking, setAsking] = useState(false);
  if (found?.slug !== api.slug) return null;
  const { problem, evidence } = found;
  const kept = keptOf(api.slug);
  const save = (): void => {
    if (evidence) saveJson(`${api.slug}-evidence.json`, evidence);
    else saveFile(`${api.slug}-checkpoint.txt`, new Blob([kept?.received ?? kept?.checkpoint ?? '']));
  };
  return (
    <Notice tone="bad">
      <div class="stack">
        <p>
          <b>{HEADLINES[problem.code] ?? 'This league cannot show that its history is unchanged'}.</b>{' '}
          {problem.message}
        </p>
        <div class="actions">
          <Button icon={Download} onClick={save}>
            {evidence ? 'Save the evidence' : 'Save what it signed before'}
          </Button>
          <Button look="quiet" onClick={() => setAsking(true)}>
            Dismiss
          </Button>
        </div>
      </div>
      {asking && (
        <FormDialog
          title="Accept the league as it is now?"
          confirm="Accept"
          danger
          onSubmit={() => trustAnew(api)}
          onClose={() => setAsking(false)}
        >
          <p>
            This browser then forgets what the league signed before. Save that first, and show it to an
            auditor.
          </p>
        </FormDialog>
      )}
    </Notice>
  );
}
