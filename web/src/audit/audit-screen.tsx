import { Download, ShieldCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditReport, Progress } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useHead } from '../data/live.js';
import { session } from '../data/session.js';
import { Store, useStore } from '../data/store.js';
import { useAction } from '../data/use-action.js';
import { useLeaving } from '../data/use-leaving.js';
import { breach, noteReceipt, useBreach } from '../data/witnessing.js';
import { TakeSnapshotCard } from '../organise/take-snapshot-card.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { CopyButton } from '../ui/copy-button.js';
import { Field } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHead } from '../ui/page-head.js';
import { ProgressBar } from '../ui/progress-bar.js';
import { saveFile, saveJson } from '../ui/save-file.js';
import { AuditFindings } from './audit-findings.js';
import { ProofCard } from './proof-card.js';
import { receiptsIn, receiptText } from './receipts.js';
import { ReportCard } from './report-card.js';
import { TablesCard } from './tables-card.js';
import { useLeagueKey } from './use-league-key.js';

/** It outlives its screen, because its problems link to History. It holds only for the receipts that were typed. */
const lastAudit = new Store<
  { slug: string; typed: string; receipts: number; report: AuditReport } | undefined
>(undefined);
session.watch(() => lastAudit.set(undefined));
// A history that has been replaced takes its good verdict with it.
breach.watch(() => {
  const last = lastAudit.value;
  if (last?.report.ok && last.slug === breach.value?.slug) lastAudit.set(undefined);
});

function RunAudit(): JSX.Element {
  const { api, scoresOnly } = useLeague();
  const signal = useLeaving();
  const lost = useBreach(api.slug)?.signedBefore;
  const [progress, setProgress] = useState<Progress>();
  const latest = useStore(lastAudit);
  const last = latest?.slug === api.slug ? latest : undefined;
  const [typed, setTyped] = useState(last?.typed ?? '');

  async function audit(): Promise<void> {
    lastAudit.set(undefined);
    setProgress(undefined);
    const receipts = receiptsIn(typed);
    const report = await api.audit(lost ? [...receipts, { checkpoint: lost.checkpoint }] : receipts, {
      onProgress: setProgress,
      signal,
    });
    if (report.checkpoint) noteReceipt(report.checkpoint);
    lastAudit.set({ slug: api.slug, typed, receipts: receipts.length, report });
  }

  return (
    <Card
      title="Run an audit"
      lead="The service replays its whole history: it checks every hash, decides every event again, and compares today’s boards."
    >
      <Form
        onSubmit={audit}
        footer={({ busy }) => (
          <>
            <Button submit look="primary" icon={ShieldCheck} busy={busy}>
              Run the audit
            </Button>
            {busy && progress && <ProgressBar label="Events" {...progress} />}
          </>
        )}
      >
        <Field
          label="Receipts to check (optional)"
          hint={`One a line, as POSITION:HASH or JSON${scoresOnly ? '' : ', or one game’s proof'}. A receipt proves that nothing before it was rewritten.`}
        >
          {(wiring) => (
            <textarea
              {...wiring}
              name="receipts"
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
              class="code-text"
              rows={3}
              spellcheck={false}
            />
          )}
        </Field>
      </Form>
      <div role="status">{last?.typed === typed && <AuditFindings {...last} />}</div>
    </Card>
  );
}

function Archive(): JSX.Element {
  const { api } = useLeague();
  const action = useAction();
  const { fingerprint } = useLeagueKey();
  const fileName = `${api.slug}.ndjson`;
  const download = async (): Promise<void> => saveFile(fileName, await (await api.archive()).blob());
  return (
    <Card
      title="Check it yourself"
      lead="The archive holds the whole history, signed, without private notes. This command checks it with no service at all:"
    >
      <pre>
        playledger verify {fileName} --verifier-key {fingerprint.replaceAll(' ', '')}
      </pre>
      <ErrorNotice error={action.error} />
      <div class="actions">
        <Button icon={Download} busy={action.busy} onClick={() => action.run(download)}>
          Download the archive
        </Button>
      </div>
    </Card>
  );
}

export function AuditScreen(): JSX.Element {
  const { api, may } = useLeague();
  const { verifierKey, fingerprint } = useLeagueKey();
  const saving = useAction();
  const isBreached = useBreach(api.slug) !== undefined;
  const receipt = receiptText(useHead());
  const save = async (): Promise<void> =>
    saveJson(`${api.slug}-checkpoint.json`, { verifierKey, checkpoint: await api.checkpoint() });
  return (
    <>
      <PageHead title="Audit" lead="Prove that the board follows from its history." />
      <div class="split">
        <div class="stack">
          {may.audit && <RunAudit />}
          <ProofCard key={isBreached} />
          <TablesCard />
        </div>
        <div class="stack">
          {may.audit && <ReportCard />}
          <Card
            title="The latest receipt"
            lead="Keep it somewhere else. A later audit can then show that today’s history is unchanged."
          >
            <pre>{receipt}</pre>
            <div class="actions">
              <CopyButton text={receipt}>Copy the receipt</CopyButton>
              <Button icon={Download} busy={saving.busy} onClick={() => saving.run(save)}>
                Save it signed
              </Button>
            </div>
            <ErrorNotice error={saving.error} />
            <p class="muted">
              The league’s key, as on a sign-in card: <code>{fingerprint}</code>
            </p>
          </Card>
          <Archive />
          {may.audit && !may.organise && <TakeSnapshotCard />}
        </div>
      </div>
    </>
  );
}
