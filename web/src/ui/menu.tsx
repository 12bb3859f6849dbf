import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

interface MenuProps {
  trigger: ComponentChildren;
  label?: string;
  look?: string;
  children: ComponentChildren;
}

/** A list of buttons or links that drops down, and closes on a choice, on Escape or on a click elsewhere. */
export function Menu({ trigger, label, look = 'plain', children }: MenuProps): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);

  function close(): void {
    menu.current?.removeAttribute('open');
    menu.current?.querySelector('summary')?.focus();
  }

  useEffect(() => {
    const closeIfOutside = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) menu.current?.removeAttribute('open');
    };
    const listening = new AbortController();
    for (const type of ['pointerdown', 'keyup']) {
      document.addEventListener(type, closeIfOutside, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    <details class="menu" ref={menu} onKeyDown={({ key }) => key === 'Escape' && close()}>
      <summary class={`button ${look}`} aria-label={label}>
        {trigger}
      </summary>
      <div class="menu-items" onClickCapture={close}>
        {children}
      </div>
    </details>
  );
}
