import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.js';
import { Dialog } from './dialog.js';

interface Question {
  title: string;
  text: string;
  yes: string;
  no: string;
}

/** Gives nothing if the dialog is closed without an answer. */
export type Ask = (question: Question) => Promise<boolean | undefined>;

/** Lets an action stop and ask. The dialog is to be shown by the caller. */
export function useQuestion(): [dialog: JSX.Element | undefined, ask: Ask] {
  const [open, setOpen] = useState<Question & { resolve: (answer?: boolean) => void }>();
  function answer(given?: boolean): void {
    setOpen(undefined);
    open?.resolve(given);
  }
  return [
    open && (
      <Dialog key={open.title} title={open.title} onClose={() => answer()}>
        <div class="stack">
          <p>{open.text}</p>
          <div class="actions">
            <Button look="primary" onClick={() => answer(true)}>
              {open.yes}
            </Button>
            <Button onClick={() => answer(false)}>{open.no}</Button>
          </div>
        </div>
      </Dialog>
    ),
    (question) => new Promise((resolve) => setOpen({ ...question, resolve })),
  ];
}
