import { Search } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { SLUG_PATTERN } from '../../../src/domain/limits.js';
import { slugOf } from './slug.js';

interface Wiring {
  id: string;
  'aria-describedby'?: string;
}

interface Labelled {
  label: string;
  hint?: string;
}

export function Field(props: Labelled & { children: (wiring: Wiring) => ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({ id, 'aria-describedby': props.hint && `${id}-hint` })}
      {props.hint && <small id={`${id}-hint`}>{props.hint}</small>}
    </div>
  );
}

type TextProps = Labelled & {
  name: string;
  defaultValue?: string;
  placeholder?: string;
  pattern?: string;
  optional?: boolean;
  value?: string;
  onInput?: (event: { currentTarget: HTMLInputElement }) => void;
};

export function TextField({ label, hint, optional, ...input }: TextProps): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => <input {...wiring} {...input} type="text" required={!optional} autocomplete="off" />}
    </Field>
  );
}

/** A slug or a label. Once it is typed, "End of Term 1" becomes end-of-term-1. */
export function SlugField(props: Omit<TextProps, 'pattern' | 'optional'>): JSX.Element {
  const { label, hint = '', ...input } = props;
  function tidy({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const typed = currentTarget.value;
    if (SLUG_PATTERN.test(typed)) return;
    currentTarget.value = slugOf(typed) || typed;
    input.onInput?.({ currentTarget });
  }
  return (
    <Field label={label} hint={`Kept as small letters, digits and hyphens. ${hint}`}>
      {(wiring) => (
        <input
          {...wiring}
          {...input}
          type="text"
          required
          pattern="[a-z0-9\-]{1,64}"
          title="Use at least one letter from a to z, or a digit."
          onChange={tidy}
          autocomplete="off"
          autocapitalize="none"
        />
      )}
    </Field>
  );
}

type NumberProps = Labelled & {
  name: string;
  value?: string;
  defaultValue?: number;
  min?: number;
  max?: number;
  step?: 'any';
  optional?: boolean;
  onInput?: (typed: string) => void;
};

export function NumberField({ label, hint, optional, step, onInput, ...input }: NumberProps): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <input
          {...wiring}
          {...input}
          type="number"
          step={step ?? 1}
          required={!optional}
          onInput={(event) => onInput?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

type CheckProps = Labelled & {
  name: string;
  checked?: boolean;
  defaultChecked?: boolean;
  required?: boolean;
  onChange?: (ticked: boolean) => void;
};

export function CheckField({ label, hint, onChange, ...input }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" {...input} onChange={(event) => onChange?.(event.currentTarget.checked)} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface SelectProps extends Labelled {
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function SelectField({ label, hint, value, options, onChange }: SelectProps): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <select {...wiring} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function SearchBox(props: {
  label: string;
  value: string;
  onInput: (text: string) => void;
}): JSX.Element {
  return (
    <div class="search">
      <Search />
      <input
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        autocomplete="off"
        value={props.value}
        onInput={(event) => props.onInput(event.currentTarget.value)}
      />
    </div>
  );
}
