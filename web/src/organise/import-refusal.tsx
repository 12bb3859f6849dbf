import type { JSX } from 'preact';
import { isRefusal } from '../../../src/client/index.js';
import { Button } from '../ui/button.js';
import { ErrorNotice, LineList, Notice } from '../ui/notice.js';

/** The service names a way out by its query parameter. The page has a control for it instead. */
const COLUMNS_HINT = /(?<![\w"-])columns=([a-z]+(?:,[a-z]+)*)/g;

/** Few, so that the way out below them stays in sight. */
const FAULTS_SHOWN = 5;

const spoken = (columns: string): string =>
  columns === 'none' ? '“Only names”' : `“${columns.replaceAll(',', ', ')}”`;

export interface WaysOut {
  onColumns: (columns: string) => void;
  onSkipExisting: () => void;
}

export function ImportRefusal({
  error,
  onColumns,
  onSkipExisting,
}: WaysOut & { error: unknown }): JSX.Element {
  if (!isRefusal(error, 'invalid-file', 'player-exists')) return <ErrorNotice error={error} />;
  const faults = error.errors.filter((fault) => 'line' in fault);
  const hints = faults.slice(0, 1).flatMap(({ message }) => [...message.matchAll(COLUMNS_HINT)]);
  const lines = faults.map(({ line, message }) => ({
    line,
    message: message.replace(COLUMNS_HINT, (_, columns: string) => spoken(columns)),
  }));
  return (
    <>
      <Notice tone="bad">
        <b>This file cannot be imported as it is. Nothing was stored.</b>
        {lines.length > 0 ? <LineList lines={lines} most={FAULTS_SHOWN} /> : <p>{error.message}</p>}
      </Notice>
      <div class="actions">
        {error.code === 'player-exists' && (
          <Button look="primary" onClick={onSkipExisting}>
            Skip the names that are taken
          </Button>
        )}
        {hints.map(([, columns = '']) => (
          <Button key={columns} look="primary" onClick={() => onColumns(columns)}>
            {columns === 'none' ? 'Read it as a list of names' : 'Try the suggested columns'}
          </Button>
        ))}
      </div>
    </>
  );
}
