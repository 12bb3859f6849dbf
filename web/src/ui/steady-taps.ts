// Nothing changes meaning under a finger. When another control takes the place of the one that was just tapped, or
// that one changes its words, it takes no tap for a moment. So the second tap of a double tap does nothing.
// A control marked `data-stakes` bids with one tap, so it also waits whenever the page moves it.
// One marked `data-turn` moves with one tap, and means something new in each turn, though it looks the same.

const CONTROLS = 'a, button, summary, label, [role=option]';
const SETTLING_MS = 500;
/** For so long after a tap, a finger may still be over the place, waiting for a slow answer. */
const HOVERING_MS = 30_000;

/** A second tap seldom lands on the very same pixel. */
const FINGER_PX = [
  [0, 0],
  [-12, 0],
  [12, 0],
  [0, -12],
  [0, 12],
] as const;

type Find = () => Element | null;

let last: { spots: { find: Find; control?: Element; words: string }[]; atMs: number } | undefined;

const controlAt = (element: Element | null): Element | undefined => element?.closest(CONTROLS) ?? undefined;
const wordsOf = (control?: Element): string =>
  `${control?.getAttribute('data-turn') ?? ''} ${control?.getAttribute('aria-label') ?? control?.textContent ?? ''}`;

/** A key presses whatever has the focus. */
function spotsOf({ clientX, clientY, detail }: MouseEvent): Find[] {
  if (detail === 0) return [() => document.activeElement];
  return FINGER_PX.map(
    ([x, y]) =>
      () =>
        document.elementFromPoint(clientX + x, clientY + y),
  );
}

function onClick(event: MouseEvent): void {
  if (controlAt(event.target as Element)?.hasAttribute('data-settling')) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.isTrusted) {
    const spots = spotsOf(event).map((find) => {
      const control = controlAt(find());
      return { find, control, words: wordsOf(control) };
    });
    last = { spots, atMs: performance.now() };
  }
}

const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

function settle(control: Element): void {
  clearTimeout(timers.get(control));
  control.setAttribute('data-settling', '');
  timers.set(
    control,
    setTimeout(() => control.removeAttribute('data-settling'), SETTLING_MS),
  );
}

function settleReplaced(): void {
  if (!last || performance.now() - last.atMs > HOVERING_MS) return;
  // All are found first, since a control that is settling cannot be.
  for (const { spot, control } of last.spots.map((spot) => ({ spot, control: controlAt(spot.find()) }))) {
    const words = wordsOf(control);
    if (!control || (control === spot.control && words === spot.words)) continue;
    Object.assign(spot, { control, words });
    settle(control);
  }
}

const tops = new WeakMap<HTMLElement, number>();

function settleMoved(): void {
  for (const control of document.querySelectorAll<HTMLElement>('[data-stakes]')) {
    const top = control.offsetTop;
    if ((tops.get(control) ?? top) !== top) settle(control);
    tops.set(control, top);
  }
}

let lastPress: { key: string; atMs: number } | undefined;

/** For a key that moves by itself: whether this press is the second of a double press. */
export function isSecondPress(key: string): boolean {
  const atMs = performance.now();
  if (lastPress?.key === key && atMs - lastPress.atMs < SETTLING_MS) return true;
  lastPress = { key, atMs };
  return false;
}

export function steadyTaps(): void {
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', (event) => {
    // Whoever moves the focus has chosen the next control.
    if (event.key === 'Tab') last = undefined;
    // Enter, held down, would press one control after another.
    if (event.key === 'Enter' && event.repeat && controlAt(document.activeElement)) event.preventDefault();
  });
  const changes = {
    childList: true,
    characterData: true,
    attributeFilter: ['open', 'data-turn'],
    subtree: true,
  };
  new MutationObserver(() => {
    settleReplaced();
    settleMoved();
  }).observe(document.body, changes);
}
