import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ExportFormat } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { signOutIfRevoked } from '../data/session.js';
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
  const [underWay, setUnderWay] = useState(0);
  const [error, setError] = useState<unknown>();

  /** Not an action, which runs one at a time: each download that is asked for is made. */
  async function download(format: ExportFormat, ending: string): Promise<void> {
    setError(undefined);
    setUnderWay((count) => count + 1);
    try {
      const answer = await api.exportBoard({ format, at });
      const position = answer.headers.get('ledger-position') ?? 'board';
      saveFile(`${api.slug}-${position}${ending}`, await answer.blob());
    } catch (failure) {
      signOutIfRevoked(failure);
      setError(failure);
    } finally {
      setUnderWay((count) => count - 1);
    }
  }

  return (
    <>
      <Menu
        label="Download"
        trigger={
          <>
            {underWay > 0 ? <span class="spinner" /> : <Download />}
            <span class="roomy-only">Download</span>
          </>
        }
      >
        {FORMATS.map(({ format, text, ending }) => (
          <Button key={format} look="quiet" onClick={() => void download(format, ending)}>
            {text}
          </Button>
        ))}
      </Menu>
      <ErrorNotice error={error} />
    </>
  );
}
