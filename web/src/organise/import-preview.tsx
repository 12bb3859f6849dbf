import type { JSX } from 'preact';
import type { ImportResult } from '../../../src/client/index.js';
import { changeText } from '../../../src/formats/roster-change.js';
import { LineList, Notice } from '../ui/notice.js';
import { counted, figure } from '../ui/words.js';
import { withoutOptions } from './import-refusal.js';

const COLUMNS = { points: 'Points', played: 'Played', won: 'Won', lost: 'Lost', tied: 'Tied' };
const NUMBERS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

function People({
  title,
  count,
  lines,
}: {
  title: string;
  count: number;
  lines: string[];
}): JSX.Element | null {
  return count === 0 ? null : (
    <Notice>
      <b>{title}</b>
      <ul>
        {lines.map((line) => (
          <li key={line}>
            <bdi>{line}</bdi>
          </li>
        ))}
        {count > lines.length && <li>…and {figure(count - lines.length)} more.</li>}
      </ul>
    </Notice>
  );
}

export function ImportPreview({
  imported,
  skipped,
  warnings,
  changes,
  preview = [],
}: ImportResult): JSX.Element {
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
      {changes && (
        <>
          <People
            title={`${counted(changes.changedCount, 'player has', 'players have')} changed`}
            count={changes.changedCount}
            lines={changes.changed.map(changeText)}
          />
          <People
            title={`${counted(changes.absentCount, 'player is', 'players are')} not in this file, and will stay in the league`}
            count={changes.absentCount}
            lines={changes.absent}
          />
        </>
      )}
      <p>
        <b>
          {imported === 0
            ? 'This file holds no new players.'
            : `${counted(imported, 'player is', 'players are')} new.`}
        </b>
        {skipped > 0 && ` ${counted(skipped, 'is', 'are')} in the league already.`}
      </p>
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
