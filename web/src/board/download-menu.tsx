import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import type { ExportFormat } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Menu } from '../ui/menu.js';
import { ErrorNotice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';

const FORMATS: { format: ExportFormat; text: string; ending: string }[] = [
  { format: 'csv', text: 'Spreadsheet (CSV)', ending: '.csv' },
  { format: 'players.txt', text: 'players.txt', ending: '-players.txt' },
  { format: 'table', text: 'Text table', ending: '-table.txt' },
  { format: 'json', text: 'JSON', ending: '.json' },
];

export function DownloadMenu({ at }: { at: string | undefined }): JSX.Element {
  const { api } = useLeague();
  const action = useAction();

  async function download(format: ExportFormat, ending: string): Promise<void> {
    const answer = await api.exportBoard({ format, at });
    saveFile(`${api.slug}-${answer.headers.get('ledger-position') ?? 'board'}${ending}`, await answer.blob());
  }

  return (
    <>
      <Menu
        label="Download"
        trigger={
          <>
            {action.busy ? <span class="spinner" /> : <Download />}
            <span class="roomy-only">Download</span>
          </>
        }
      >
        {FORMATS.map(({ format, text, ending }) => (
          <Button key={format} look="quiet" onClick={() => action.run(() => download(format, ending))}>
            {text}
          </Button>
        ))}
      </Menu>
      <ErrorNotice error={action.error} />
    </>
  );
}
