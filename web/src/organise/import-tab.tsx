import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportOptions } from '../../../src/client/index.js';
import { LIMITS } from '../../../src/rules/limits.js';
import { goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { DropZone } from '../ui/drop-zone.js';
import { CheckField, Field, SelectField } from '../ui/fields.js';
import { ErrorNotice } from '../ui/notice.js';
import { Loading } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { ImportPreview } from './import-preview.js';
import { ImportRefusal, type WaysOut } from './import-refusal.js';

const LAYOUTS: [string, string][] = [
  ['', 'Work it out from the file'],
  ['none', 'Only names, one a line (a class list)'],
  ['points', 'Names and points'],
  ['other', 'Other columns…'],
];

/** The bytes are read once, so that what is imported is what was previewed. */
interface Chosen {
  name: string;
  bytes: Uint8Array;
  count: number;
}

interface ProposalProps extends ImportOptions {
  bytes: Uint8Array;
  waysOut: WaysOut;
}

function Proposal({ bytes, waysOut, ...options }: ProposalProps): JSX.Element {
  const { api, link } = useLeague();
  const dryRun = useRead('dry run', () => api.importPlayers(bytes, { ...options, dryRun: true }), [
    options.columns,
    options.skipExisting,
  ]);
  const action = useAction();

  async function importFile(): Promise<void> {
    const goOn = goingOnFromHere();
    toast(`${counted((await api.importPlayers(bytes, options)).imported, 'player')} imported.`);
    goOn(link());
  }

  if (dryRun.stale) return <Loading rows={3} />;
  if (!dryRun.data) return <ImportRefusal error={dryRun.error} {...waysOut} />;
  return (
    <>
      <ImportPreview {...dryRun.data} />
      <ImportRefusal error={action.error} {...waysOut} />
      <div class="actions">
        <Button
          look="primary"
          busy={action.busy}
          disabled={dryRun.data.imported === 0}
          onClick={() => action.run(importFile)}
        >
          Import {counted(dryRun.data.imported, 'player')}
        </Button>
      </div>
    </>
  );
}

export function ImportTab(): JSX.Element {
  const [file, setFile] = useState<Chosen>();
  const [layout, setLayout] = useState('');
  const [otherColumns, setOtherColumns] = useState('played,won,lost,tied,points');
  const [skipExisting, setSkipExisting] = useState(false);
  const reading = useAction();
  const columns = (layout === 'other' ? otherColumns.replace(/\s/g, '') : layout) || undefined;

  const waysOut: WaysOut = {
    onColumns(suggested) {
      const isListed = LAYOUTS.some(([value]) => value === suggested);
      setLayout(isListed ? suggested : 'other');
      if (!isListed) setOtherColumns(suggested);
    },
    onSkipExisting: () => setSkipExisting(true),
  };

  async function read(chosen: File): Promise<void> {
    setFile(undefined);
    if (chosen.size > LIMITS.importBytes) {
      throw new Error(
        `${chosen.name} is larger than ${LIMITS.importBytes / 2 ** 20} MiB. Split it, and import each part.`,
      );
    }
    setFile({
      name: chosen.name,
      bytes: new Uint8Array(await chosen.arrayBuffer()),
      count: (file?.count ?? 0) + 1,
    });
  }

  return (
    <Card title="Import players">
      <DropZone
        hint="players.txt, CSV, JSON or a class list. You see a preview first."
        fileName={file?.name}
        onFile={(chosen) => reading.run(() => read(chosen))}
      />
      <ErrorNotice error={reading.error} />
      {file && (
        <>
          <div class="options">
            <SelectField label="The file’s columns" value={layout} options={LAYOUTS} onChange={setLayout} />
            {layout === 'other' && (
              <Field label="The numbers, in order" hint="From played, won, lost, tied, points and skip.">
                {(wiring) => (
                  <input
                    {...wiring}
                    type="text"
                    value={otherColumns}
                    onInput={(event) => setOtherColumns(event.currentTarget.value)}
                  />
                )}
              </Field>
            )}
            <CheckField
              label="Skip names that are in the league already"
              name="skip"
              checked={skipExisting}
              onChange={setSkipExisting}
            />
          </div>
          <Proposal
            key={file.count}
            bytes={file.bytes}
            columns={columns}
            skipExisting={skipExisting}
            waysOut={waysOut}
          />
        </>
      )}
    </Card>
  );
}
