import { useLayoutEffect, useState } from 'preact/hooks';

/** A signal that aborts when the component leaves the page, for long work that nobody would see finish. */
export function useLeaving(): AbortSignal {
  const [leaving] = useState(() => new AbortController());
  useLayoutEffect(() => () => leaving.abort(), []);
  return leaving.signal;
}
