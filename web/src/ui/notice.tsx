import { CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX, Ref } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LineError } from '../../../src/client/index.js';
import { counted, messageOf } from './words.js';

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, bad: TriangleAlert };
const LINES_SHOWN = 20;

interface NoticeProps {
  tone?: keyof typeof ICONS;
  box?: Ref<HTMLDivElement>;
  children: ComponentChildren;
}

export function Notice({ tone = 'info', box, children }: NoticeProps): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div ref={box} class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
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

/** It scrolls into sight. The page's scroll padding keeps it clear of a phone's tab bar. */
function Refused({ message }: { message: string }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: 'nearest' });
  }, [message]);
  return (
    <Notice tone="bad" box={box}>
      {message}
    </Notice>
  );
}

export function ErrorNotice({ error }: { error: unknown }): JSX.Element | null {
  return error === undefined ? null : <Refused message={messageOf(error)} />;
}
