import { CircleCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { Store, useStore } from '../data/store.js';

const SHOWN_MS = 4_000;
const message = new Store('');
let hiding: ReturnType<typeof setTimeout> | undefined;

/** Confirms something that went well. An error stays beside its cause instead. */
export function toast(text: string): void {
  clearTimeout(hiding);
  message.set(text);
  hiding = setTimeout(() => message.set(''), SHOWN_MS);
}

export function Toasts(): JSX.Element {
  const text = useStore(message);
  return (
    <div class="toasts" role="status">
      {text && (
        <p class="toast" key={text}>
          <CircleCheck /> {text}
        </p>
      )}
    </div>
  );
}
