import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './button.js';

interface PagerProps {
  back?: () => void;
  forward?: () => void;
  backText?: string;
  children?: ComponentChildren;
}

export function Pager({ back, forward, backText = 'Previous', children }: PagerProps): JSX.Element | null {
  const pager = useRef<HTMLDivElement>(null);
  if (!back && !forward) return null;

  function turn(go?: () => void): void {
    go?.();
    const list = pager.current?.parentElement;
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }

  return (
    <div class="pager" ref={pager}>
      <Button icon={ChevronLeft} disabled={!back} onClick={() => turn(back)}>
        {backText}
      </Button>
      <span class="muted">{children}</span>
      <Button disabled={!forward} onClick={() => turn(forward)}>
        Next <ChevronRight />
      </Button>
    </div>
  );
}

interface CursorPagerProps {
  cursor: string | undefined;
  next: string | null;
  /** From a list whose cursors lead both ways. */
  previous?: string | null;
  /** The page is not the first, though it has no cursor. */
  midway?: boolean;
  onTurn: (cursor: string | undefined) => void;
  children?: ComponentChildren;
}

/** Most cursors only lead forward, so the way back is remembered. After a reload, it leads to the first page. */
export function CursorPager(props: CursorPagerProps): JSX.Element {
  const { cursor, next, previous, midway, onTurn, children } = props;
  const before = useRef(new Map<string | undefined, string | undefined>()).current;

  function forward(to: string): void {
    if (!midway) before.set(to, cursor);
    onTurn(to);
  }

  function wayBack(): Pick<PagerProps, 'back' | 'backText'> {
    if (previous) return { back: () => onTurn(previous) };
    if (previous === null || (cursor === undefined && !midway)) return {};
    if (midway || !before.has(cursor)) return { back: () => onTurn(undefined), backText: 'First page' };
    return { back: () => onTurn(before.get(cursor)) };
  }

  return (
    <Pager {...wayBack()} forward={next === null ? undefined : () => forward(next)}>
      {children}
    </Pager>
  );
}
