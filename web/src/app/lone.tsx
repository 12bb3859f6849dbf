import type { ComponentChildren, JSX } from 'preact';
import { Logo } from './logo.js';

/** The frame for what is shown before a league is open. */
export function Lone({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <main class="lone">
      <Logo />
      {children}
    </main>
  );
}
