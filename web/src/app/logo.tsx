import type { JSX } from 'preact';
import mark from './mark.svg';

export function Logo(): JSX.Element {
  return (
    <span class="logo">
      <img src={mark} alt="" width={32} height={32} />
      <span>playledger</span>
    </span>
  );
}
