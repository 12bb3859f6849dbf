import { useMemo, useState } from 'preact/hooks';

interface Draft<T> {
  /** Current at once, since fast typing can outrun the rendering. */
  items: readonly T[];
  /** Does nothing with an item that is there already. */
  add: (item: T) => void;
  remove: (item: T) => void;
  undo: () => void;
}

/** A move being put together. Each turn begins with an empty one. */
export function useDraft<T>(turn: number | string): Draft<T> {
  const items = useMemo<T[]>(() => [], [turn]);
  const [, setEdits] = useState(0);
  function edit(change: () => unknown): void {
    change();
    setEdits((edits) => edits + 1);
  }
  return {
    items,
    add: (item) => edit(() => items.includes(item) || items.push(item)),
    remove: (item) => edit(() => items.includes(item) && items.splice(items.indexOf(item), 1)),
    undo: () => edit(() => items.pop()),
  };
}
