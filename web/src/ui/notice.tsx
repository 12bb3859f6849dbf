import { CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { type LineError, PlayledgerError } from '../../../src/client/index.js';
import { counted, messageOf } from './words.js';

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, bad: TriangleAlert };
const LINES_SHOWN = 20;

export function Notice(props: { tone?: keyof typeof ICONS; children: ComponentChildren }): JSX.Element {
  const { tone = 'info', children } = props;
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function LineList({ lines }: { lines: LineError[] }): JSX.Element {
  return (
    <ul>
      {lines.slice(0, LINES_SHOWN).map(({ line, message }, index) => (
        <li key={index}>{/^line \d/i.test(message) ? message : `Line ${line}: ${message}`}</li>
      ))}
      {lines.length > LINES_SHOWN && <li>…and {counted(lines.length - LINES_SHOWN, 'more line')}.</li>}
    </ul>
  );
}

export function ErrorNotice({ error }: { error: unknown }): JSX.Element | null {
  if (error === undefined) return null;
  const lines = error instanceof PlayledgerError ? error.errors.filter((fault) => 'line' in fault) : [];
  return (
    <Notice tone="bad">
      <p>
        {lines.length > 0 ? 'This file cannot be imported as it is. Nothing was stored.' : messageOf(error)}
      </p>
      {lines.length > 0 && <LineList lines={lines} />}
    </Notice>
  );
}
