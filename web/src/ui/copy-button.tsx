import { Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from './button.js';
import { toast } from './toasts.js';

/** A page served over plain HTTP has no `navigator.clipboard`, and only the old command works there. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) return void prompt('Copy this:', text);
  }
  toast('Copied.');
}

export function CopyButton({ text, children }: { text: string; children: string }): JSX.Element {
  return (
    <Button icon={Copy} onClick={() => void copy(text)}>
      {children}
    </Button>
  );
}
