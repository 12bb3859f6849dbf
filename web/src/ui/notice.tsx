import { CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import type { LineError } from '../../../src/client/index.js';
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

export function LineList({ lines, most = LINES_SHOWN }: { lines: LineError[]; most?: number }): JSX.Element {
  return (
    <ul>
      {lines.slice(0, most).map(({ line, message }, index) => (
        <li key={index}>{/^line \d/i.test(message) ? message : `Line ${line}: ${message}`}</li>
      ))}
      {lines.length > most && <li>…and {counted(lines.length - most, 'more line')}.</li>}
    </ul>
  );
}

export function ErrorNotice({ error }: { error: unknown }): JSX.Element | null {
  return error === undefined ? null : <Notice tone="bad">{messageOf(error)}</Notice>;
}
