import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useLeaving } from '../data/use-leaving.js';
import { Button } from './button.js';
import { type Entries, Form } from './form.js';
import { Unsure } from './unsettled.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children?: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A field that is seldom filled in should not bring up a phone's keyboard.
    element?.querySelector<HTMLElement>('input:not([data-seldom]), textarea')?.focus();
    // Closing, unlike removing, hands the focus back to whatever opened the dialog.
    return () => element?.close();
  }, []);
  return (
    // The event also follows a removal, by when `onClose` might close the next dialog.
    <dialog ref={dialog} aria-labelledby={id} onClose={() => dialog.current && onClose()}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button look="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      <Unsure />
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  confirm: string;
  danger?: boolean;
  onSubmit: (entries: Entries) => unknown;
}

export function FormDialog({
  title,
  confirm,
  danger,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): JSX.Element {
  const leaving = useLeaving();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        onSubmit={async (entries) => {
          await onSubmit(entries);
          if (!leaving.aborted) onClose();
        }}
        footer={({ busy }) => (
          <>
            {/* Once it is sent, nothing can call it back. */}
            <Button onClick={onClose}>{busy ? 'Close, and let it finish' : 'Cancel'}</Button>
            <Button submit look={danger ? 'danger' : 'primary'} busy={busy}>
              {confirm}
            </Button>
          </>
        )}
      >
        {children}
      </Form>
    </Dialog>
  );
}
