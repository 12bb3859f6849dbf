import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import {
  type FileTable,
  type ImportOptions,
  type ImportResult,
  PlayledgerError,
} from '../../../src/client/index.js';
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
  ['', 'Unicode or Western European'],
  ['utf-8', 'Unicode (UTF-8)'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1258', 'Vietnamese'],
  ['windows-874', 'Thai'],
  ['macintosh', 'Western European (Mac)'],
  ['cp850', 'Western European (DOS)'],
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

function actionText({ imported, updated }: ImportResult): string {
  if (!updated) return `Import ${counted(imported, 'player')}`;
  return imported === 0
    ? `Update ${counted(updated, 'player')}`
    : `Import ${counted(imported, 'player')} and update ${updated}`;
}

function Proposal({ bytes }: { bytes: Uint8Array }): JSX.Element {
  const { api, link } = useLeague();
  const [options, setOptions] = useState<ImportOptions>({ skipExisting: true, updateExisting: true });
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

  async function importFile(): Promise<void> {
    const goOn = goingOnFromHere();
    const { imported, updated } = await api.importPlayers(bytes, options);
    toast(`${counted(imported, 'player')} imported${updated ? `, and ${updated} updated` : ''}.`);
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
              ['', 'The first with players'],
              ...table.sheets.map((name, index): [string, string] => [String(index + 1), name]),
            ]}
            onChange={(sheet) =>
              setOptions({
                skipExisting: true,
                updateExisting: options.updateExisting,
                sheet: sheet || undefined,
              })
            }
          />
        ) : (
          <SelectField
            label="Letters"
            value={options.encoding ?? ''}
            options={ENCODINGS}
            onChange={(encoding) => change({ encoding: encoding || undefined })}
          />
        )}
        {Boolean(dryRun.data?.skipped) && (
          <CheckField
            label="Update the groups and ids of players who are in the league already"
            name="update"
            checked={options.updateExisting ?? false}
            onChange={(updateExisting) =>
              change({ updateExisting, groupColumn: options.groupColumn ?? table?.groupGuess?.toString() })
            }
          />
        )}
      </div>
      {dryRun.stale ? (
        <Loading rows={3} />
      ) : dryRun.data ? (
        <>
          <ImportPreview {...dryRun.data} />
          <ImportRefusal error={action.error} onChange={change} />
          <div class="actions">
            <Button
              look="primary"
              busy={action.busy}
              disabled={dryRun.data.imported === 0 && !dryRun.data.updated}
              onClick={() => action.run(importFile)}
            >
              {actionText(dryRun.data)}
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
        hint="A workbook (.xlsx), CSV, players.txt, JSON or a list of names. You see a preview first."
        fileName={file?.name}
        onFile={(chosen) => reading.run(() => read(chosen))}
      />
      <ErrorNotice error={reading.error} />
      {file && <Proposal key={file.count} bytes={file.bytes} />}
    </Card>
  );
}
