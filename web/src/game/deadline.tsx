import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fromNow } from '../ui/words.js';

export function Deadline({ at }: { at: string }): JSX.Element {
  const [text, setText] = useState(() => fromNow(at));
  useEffect(() => {
    setText(fromNow(at));
    const ticking = setInterval(() => setText(fromNow(at)), 1000);
    return () => clearInterval(ticking);
  }, [at]);
  return <time dateTime={at}>Time runs out {text}</time>;
}
