import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ExportFormat, GradebookFormat } from '../../../src/client/index.js';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import { useLeague } from '../data/league.js';
import { signOutIfRevoked } from '../data/session.js';
import { GradebookDialog } from '../gradebooks/gradebook-dialog.js';
import { Button } from '../ui/button.js';
import { Menu } from '../ui/menu.js';
import { ErrorNotice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import type { BoardChoice } from './board-choice.js';

type Format = ExportFormat | GradebookFormat;

const FORMATS: { format: Format; text: string; ending: string }[] = [
  { format: 'csv', text: 'Spreadsheet (CSV)', ending: '.csv' },
  { format: 'players.txt', text: 'players.txt', ending: '-players.txt' },
  { format: 'table', text: 'Text table', ending: '-table.txt' },
  { format: 'json', text: 'JSON', ending: '.json' },
];

const GRADEBOOKS: typeof FORMATS = [
  { format: 'gradebook.xlsx', text: 'Gradebook (Excel)', ending: '-gradebook.xlsx' },
  { format: 'gradebook.csv', text: 'Gradebook (CSV)', ending: '-gradebook.csv' },
];

export function DownloadMenu({
  at,
  choice: { kind, scores, period, group, from },
}: {
  at: string | undefined;
  choice: BoardChoice;
}): JSX.Element {
  const { api, may } = useLeague();
  const [underWay, setUnderWay] = useState(0);
  const [error, setError] = useState<unknown>();
  const [isFilling, setFilling] = useState(false);
  const hasGradebooks = may.audit && !scores;
  // The board that is shown, by name: left to itself, a gradebook would follow the home board.
  const shown = { at, board: kind ?? POINTS_BOARD, group, from, period };

  /** Not an action, which runs one at a time: each download that is asked for is made. */
  async function download(format: Format, ending: string): Promise<void> {
    setError(undefined);
    setUnderWay((count) => count + 1);
    try {
      const answer = await api.exportBoard({ ...shown, format });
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
        {[...FORMATS, ...(hasGradebooks ? GRADEBOOKS : [])]
          .filter(({ format }) => !kind || format !== 'players.txt')
          .map(({ format, text, ending }) => (
            <Button key={format} look="quiet" onClick={() => void download(format, ending)}>
              {text}
            </Button>
          ))}
        {hasGradebooks && (
          <Button look="quiet" onClick={() => setFilling(true)}>
            Fill in your school’s file
          </Button>
        )}
      </Menu>
      {isFilling && <GradebookDialog marks={shown} onClose={() => setFilling(false)} />}
      <ErrorNotice error={error} />
    </>
  );
}
