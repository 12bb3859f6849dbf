import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { trustAnew, useBreach } from '../data/witnessing.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { Notice } from '../ui/notice.js';
import { saveJson } from '../ui/save-file.js';

const HEADLINES: Partial<Record<string, string>> = {
  forked: 'This league’s history has been rewritten',
  'rolled-back': 'Part of this league’s history is gone',
  'other-key': 'This is not the league that this browser knew',
};

export function BreachAlarm(): JSX.Element | null {
  const { api } = useLeague();
  const found = useBreach(api.slug);
  const [asking, setAsking] = useState(false);
  if (!found) return null;
  const { problem, evidence, signedBefore } = found;
  return (
    <Notice tone="bad">
      <div class="stack">
        <p>
          <b>{HEADLINES[problem.code] ?? 'This league cannot show that its history is unchanged'}.</b>{' '}
          {problem.message}
        </p>
        <div class="actions">
          {evidence && (
            <Button icon={Download} onClick={() => saveJson(`${api.slug}-evidence.json`, evidence)}>
              Save the evidence
            </Button>
          )}
          {signedBefore && !evidence && (
            <Button icon={Download} onClick={() => saveJson(`${api.slug}-checkpoint.json`, signedBefore)}>
              Save what it signed before
            </Button>
          )}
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
