import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** Gives what a key (in lower case) should do, or nothing to leave it to the browser. */
type Keys = (key: string) => (() => void) | false | undefined;

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  const pressesIt = key === 'Enter' || key === ' ';
  return (
    target.closest(
      pressesIt ? 'a, button, summary, input, textarea, select, dialog' : 'input, textarea, select, dialog',
    ) !== null
  );
}

/** A key moves the focus to `typedInto`, so that Enter does not press the button that was last clicked. */
export function useKeys(keys: Keys, typedInto?: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
      const act = keys(event.key.toLowerCase());
      if (!act) return;
      event.preventDefault();
      typedInto?.current?.focus({ preventScroll: true });
      // A key that is held down acts once, unless it deletes.
      if (!event.repeat || event.key === 'Backspace') act();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [keys]);
}

/** A click does the same, for the controls that build what Enter sends. One who tabbed to them keeps the focus. */
export function focusAfterClick(typedInto: RefObject<HTMLElement | null>): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail > 0) typedInto.current?.focus({ preventScroll: true });
  };
}
