// Nothing changes meaning under a finger. When another control takes the place of the one that was just tapped, or
// that one changes its words, it takes no tap for a moment. So the second tap of a double tap does nothing.

const CONTROLS = 'a, button, summary, label, [role=option]';
const SETTLING_MS = 500;
/** For so long after a tap, a finger may still be over the place, waiting for a slow answer. */
const HOVERING_MS = 30_000;

let last: { find: () => Element | null; control?: Element; words?: string; atMs: number } | undefined;

const controlAt = (element: Element | null): Element | undefined => element?.closest(CONTROLS) ?? undefined;
const wordsOf = (control?: Element): string =>
  control?.getAttribute('aria-label') ?? control?.textContent ?? '';

function onClick(event: MouseEvent): void {
  const control = controlAt(event.target as Element);
  if (control?.hasAttribute('data-settling')) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.isTrusted) {
    const { clientX, clientY, detail } = event;
    const find = (): Element | null =>
      detail === 0 ? document.activeElement : document.elementFromPoint(clientX, clientY);
    last = { find, control, words: wordsOf(control), atMs: performance.now() };
  }
}

function onChange(): void {
  if (!last || performance.now() - last.atMs > HOVERING_MS) return;
  const control = controlAt(last.find());
  const words = wordsOf(control);
  if (!control || (control === last.control && words === last.words)) return;
  Object.assign(last, { control, words });
  control.setAttribute('data-settling', '');
  setTimeout(() => control.removeAttribute('data-settling'), SETTLING_MS);
}

export function steadyTaps(): void {
  addEventListener('click', onClick, { capture: true });
  const changes = { childList: true, characterData: true, attributeFilter: ['open'], subtree: true };
  new MutationObserver(onChange).observe(document.body, changes);
}
