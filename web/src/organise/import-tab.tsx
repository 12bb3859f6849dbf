import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type FileTable, type ImportOptions, PlayledgerError } from '../../../src/client/index.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { useRead } from '../data/use-read.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { DropZone } from '../ui/drop-zone.js';
import { CheckField, SelectField } from '../ui/fields.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { Loading } from '../ui/states.js';
import { toast } from '../ui/toasts.js';
import { counted } from '../ui/words.js';
import { ImportPreview } from './import-preview.js';
import { ImportRefusal } from './import-refusal.js';
import { ImportTable } from './import-table.js';

const ENCODINGS: [string, string][] = [
  ['', 'Work it out from the file'],
  ['utf-8', 'Unicode (UTF-8)'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['shift_jis', 'Japanese'],
  ['gb18030', 'Simplified Chinese'],
  ['big5', 'Traditional Chinese'],
  ['euc-kr', 'Korean'],
];

/** The bytes are read once, so that what is imported is what was previewed. */
interface Chosen {
  name: string;
  bytes: Uint8Array;
  count: number;
}

function Proposal({ bytes }: { bytes: Uint8Array }): JSX.Element {
  const { api, link } = useLeague();
  const [options, setOptions] = useState<ImportOptions>({});
  const change = (changes: ImportOptions): void => setOptions({ ...options, ...changes });
  const dryRun = useRead('dry run', () => api.importPlayers(bytes, { ...options, dryRun: true }), [
    JSON.stringify(options),
  ]);
  const action = useAction();
  // The choices stay on show while the next answer comes, and after a refusal that has no table.
  const shown = useRef<FileTable>(undefined);
  const table = (shown.current =
    dryRun.data?.table ??
    (dryRun.error instanceof PlayledgerError ? dryRun.error.table : undefined) ??
    shown.current);
  const groupGuess = options.groupColumn === undefined && !dryRun.stale ? table?.groupGuess : undefined;
  useEffect(() => {
    if (groupGuess) change({ groupColumn: String(groupGuess) });
  }, [groupGuess]);

  async function importFile(): Promise<void> {
    const goOn = goingOnFromHere();
    toast(`${counted((await api.importPlayers(bytes, options)).imported, 'player')} imported.`);
    goOn(link());
  }

  return (
    <>
      {table?.recognised && (
        <Notice tone="good">This was recognised as an export of {table.recognised}.</Notice>
      )}
      {table && <ImportTable table={table} options={options} onChange={change} />}
      <div class="options">
        {table?.sheets ? (
          <SelectField
            label="Sheet"
            value={options.sheet ?? ''}
            options={[
              ['', 'The first with rows'],
              ...table.sheets.map((name, index): [string, string] => [String(index + 1), name]),
            ]}
            onChange={(sheet) => setOptions({ sheet: sheet || undefined })}
          />
        ) : (
          <SelectField
            label="Letters"
            value={options.encoding ?? ''}
            options={ENCODINGS}
            onChange={(encoding) => change({ encoding: encoding || undefined })}
          />
        )}
        <CheckField
          label="Skip names that are in the league already"
          name="skip"
          checked={options.skipExisting ?? false}
          onChange={(skipExisting) => change({ skipExisting })}
        />
      </div>
      {dryRun.stale || groupGuess ? (
        <Loading rows={3} />
      ) : dryRun.data ? (
        <>
          <ImportPreview {...dryRun.data} />
          <ImportRefusal error={action.error} onChange={change} />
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
      ) : (
        <ImportRefusal error={dryRun.error} onChange={change} />
      )}
    </>
  );
}

export function ImportTab(): JSX.Element {
  const [file, setFile] = useState<Chosen>();
  const reading = useAction();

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
        hint="A workbook (.xlsx), CSV, players.txt, JSON or a class list. You see a preview first."
        fileName={file?.name}
        onFile={(chosen) => reading.run(() => read(chosen))}
      />
      <ErrorNotice error={reading.error} />
      {file && <Proposal key={file.count} bytes={file.bytes} />}
    </Card>
  );
}
