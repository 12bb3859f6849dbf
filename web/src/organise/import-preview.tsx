import type { JSX } from 'preact';
import type { ImportResult } from '../../../src/client/index.js';
import { LineList, Notice } from '../ui/notice.js';
import { counted, figure } from '../ui/words.js';
import { withoutOptions } from './import-refusal.js';

const COLUMNS = { points: 'Points', played: 'Played', won: 'Won', lost: 'Lost', tied: 'Tied' };
const NUMBERS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

export function ImportPreview({ imported, skipped, warnings, preview = [] }: ImportResult): JSX.Element {
  return (
    <>
      {warnings.length > 0 && (
        <Notice tone="warning">
          <b>{counted(warnings.length, 'warning')}</b>
          <LineList
            lines={warnings.map(({ line, message }) => ({ line, message: withoutOptions(message) }))}
          />
        </Notice>
      )}
      {skipped > 0 && (
        <Notice>
          {counted(skipped, 'name is', 'names are')} in the league already, and will be skipped.
        </Notice>
      )}
      {imported === 0 && <Notice>This file holds no new players.</Notice>}
      {preview.length > 0 && (
        <div class="scroller" tabIndex={0} role="group" aria-label="Preview">
          <table>
            <thead>
              <tr>
                <th scope="col" class="wide">
                  Name
                </th>
                {NUMBERS.map((name) => (
                  <th key={name} scope="col" class="number">
                    {COLUMNS[name]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {preview.map((row) => (
                <tr key={row.name}>
                  <th scope="row" class="wide">
                    <bdi class="name">{row.name}</bdi>
                    {(row.externalId ?? row.group) !== undefined && (
                      <small class="muted"> {[row.externalId, row.group].filter(Boolean).join(' · ')}</small>
                    )}
                  </th>
                  {NUMBERS.map((name) => (
                    <td key={name} class="number">
                      {figure(row[name])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {imported > preview.length && <p class="muted">…and {figure(imported - preview.length)} more.</p>}
    </>
  );
}
