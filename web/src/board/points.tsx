import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { figure, signed } from '../ui/words.js';

/** A figure of so many digits needs smaller type on a phone, to leave room for the name. */
const LONG_FROM = 1_000_000;

/** A total that shows, for a moment, by how much it has just moved. */
export function Points({ points }: { points: number }): JSX.Element {
  const last = useRef({ points, delta: 0 });
  if (last.current.points !== points) last.current = { points, delta: points - last.current.points };
  const { delta } = last.current;
  return (
    <span class={points < LONG_FROM ? 'points' : 'points long'}>
      {delta !== 0 && (
        <span
          key={points}
          class={`moved ${delta > 0 ? 'up' : 'down'}`}
          data-delta={signed(delta)}
          aria-hidden="true"
        />
      )}
      {figure(points)}
    </span>
  );
}
