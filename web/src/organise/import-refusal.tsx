import type { JSX } from 'preact';
import { type FileOptions, type ImportOptions, isRefusal } from '../../../src/client/index.js';
import { Button } from '../ui/button.js';
import { ErrorNotice, LineList, Notice } from '../ui/notice.js';

/** Few, so that the way out below them stays in sight. */
const FAULTS_SHOWN = 5;

/** The service names a way out by its query parameter. The page has a control for it instead. */
export function withoutOptions(message: string): string {
  return (
    message
      .replace('its character set with encoding', 'its language under “Letters”')
      .replace(' with sheet.', ' under “Sheet”.')
      .replace(/, or [^,.]* with nameColumn/, '')
      .replace(/ ?[^.!?]*\b(columns=|[a-z]+Column|skipLines|encoding=|sheet=).*?(\.(?= )|$)/g, '')
      .trim() || message
  );
}

function wayText({ columns, nameColumn }: FileOptions): string {
  if (columns === 'none') return 'Read it as a list of names';
  return nameColumn ? 'Use the suggested name columns' : 'Try the suggested columns';
}

export function ImportRefusal({
  error,
  onChange,
}: {
  error: unknown;
  onChange: (changes: ImportOptions) => void;
}): JSX.Element {
  if (!isRefusal(error, 'invalid-file')) return <ErrorNotice error={error} />;
  const lines = error.errors
    .filter((fault) => 'line' in fault)
    .map(({ line, message }) => ({ line, message: withoutOptions(message) }));
  return (
    <>
      <Notice tone="bad">
        <b>This file cannot be imported as it is. Nothing was stored.</b>
        {lines.length > 0 ? <LineList lines={lines} most={FAULTS_SHOWN} /> : <p>{error.message}</p>}
      </Notice>
      <div class="actions">
        {error.table?.waysOut?.map((way) => (
          <Button key={JSON.stringify(way)} look="primary" onClick={() => onChange(way)}>
            {wayText(way)}
          </Button>
        ))}
      </div>
    </>
  );
}
