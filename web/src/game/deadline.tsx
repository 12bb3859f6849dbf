import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { serviceNowMs } from '../data/service.js';
import { fromNow } from '../ui/words.js';

export function Deadline({ at }: { at: string }): JSX.Element {
  const [text, setText] = useState(() => fromNow(at, serviceNowMs()));
  useEffect(() => {
    setText(fromNow(at, serviceNowMs()));
    const ticking = setInterval(() => setText(fromNow(at, serviceNowMs())), 1000);
    return () => clearInterval(ticking);
  }, [at]);
  return <time dateTime={at}>Time runs out {text}</time>;
}
