import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

interface Look {
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon, or whose text is not enough alone. */
  label?: string;
  children?: ComponentChildren;
}

interface ButtonProps extends Look {
  onClick?: () => void;
  submit?: boolean;
  busy?: boolean;
  disabled?: boolean;
}

const classOf = ({ look = 'plain', children }: Look): string =>
  `button ${look} ${children ? '' : 'icon-only'}`;

/** It is never `disabled` in the markup, because that would throw away the keyboard's focus. */
export function Button(props: ButtonProps): JSX.Element {
  const { icon: Icon, label, children, onClick, submit, busy, disabled } = props;
  const off = Boolean(busy) || Boolean(disabled);
  return (
    <button
      type={submit ? 'submit' : 'button'}
      class={classOf(props)}
      aria-label={label}
      title={children ? undefined : label}
      aria-disabled={off || undefined}
      onClick={(event) => (off ? event.preventDefault() : onClick?.())}
    >
      {busy ? <span class="spinner" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton(props: Look & { href: string }): JSX.Element {
  const { icon: Icon, label, children, href } = props;
  return (
    <a class={classOf(props)} href={href} aria-label={label} title={children ? undefined : label}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
