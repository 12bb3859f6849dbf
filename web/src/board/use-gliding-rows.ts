import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { prefersStillness } from '../ui/motion.js';

const GLIDE = { duration: 380, easing: 'cubic-bezier(0.2, 0.8, 0.2, 1)' };

/** Lets each child of the element glide from its old place when `rows` puts it in a new one. */
export function useGlidingRows<List extends HTMLElement>(rows: unknown): RefObject<List | null> {
  const list = useRef<List>(null);
  const places = useRef(new WeakMap<Element, [number, number]>()).current;
  useLayoutEffect(() => {
    const children = Array.from(list.current?.children ?? []) as HTMLElement[];
    const now = children.map((row) => [row, row.offsetLeft, row.offsetTop] as const);
    for (const [row, left, top] of now) {
      const [oldLeft, oldTop] = places.get(row) ?? [left, top];
      places.set(row, [left, top]);
      if ((oldLeft === left && oldTop === top) || prefersStillness()) continue;
      row.animate({ translate: [`${oldLeft - left}px ${oldTop - top}px`, '0 0'] }, GLIDE);
    }
  }, [rows]);
  return list;
}
