import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Action, useAction } from '../data/use-action.js';
import { inWordsOfForm } from './form-errors.js';
import { ErrorNotice } from './notice.js';

export interface Entries {
  text: (name: string) => string;
  number: (name: string) => number;
  ticked: (name: string) => boolean;
  reset: () => void;
}

function entriesOf(form: HTMLFormElement): Entries {
  const data = new FormData(form);
  const text = (name: string): string => {
    const value = data.get(name);
    return typeof value === 'string' ? value : '';
  };
  return {
    text,
    number: (name) => Number(text(name)),
    ticked: (name) => data.has(name),
    reset: () => form.reset(),
  };
}

interface FormProps {
  onSubmit: (entries: Entries) => Promise<unknown>;
  /** The buttons, which need to know when the form is busy. */
  footer: (action: Action) => ComponentChildren;
  /** One field with its button beside it. */
  inline?: boolean;
  children?: ComponentChildren;
}

/** A refusal is shown in the form's own words, and what was typed stays. */
export function Form({ onSubmit, footer, inline, children }: FormProps): JSX.Element {
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  return (
    <form
      ref={form}
      class={inline ? 'form inline' : 'form'}
      onSubmit={(event) => {
        event.preventDefault();
        const entries = entriesOf(event.currentTarget);
        action.run(() => onSubmit(entries));
      }}
    >
      {children}
      <ErrorNotice error={inWordsOfForm(action.error, form.current)} />
      <div class="actions">{footer(action)}</div>
    </form>
  );
}
