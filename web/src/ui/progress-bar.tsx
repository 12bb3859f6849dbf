import type { JSX } from 'preact';
import type { Progress } from '../../../src/client/index.js';
import { figure } from './words.js';

export function ProgressBar({ label, done, total }: Progress & { label: string }): JSX.Element {
  return (
    <label class="progress">
      <span class="muted">
        {label}: {figure(done)} of {figure(total)}
      </span>
      <progress value={done} max={Math.max(total, 1)} />
    </label>
  );
}
