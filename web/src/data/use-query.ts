import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LedgerEvent } from '../../../src/client/index.js';
import { isTransient } from '../../../src/client/transport.js';
import { onChange } from './live.js';
import { Pacer } from './pacer.js';
import { signOutIfRevoked } from './session.js';

export interface Query<T> {
  data?: T;
  error?: unknown;
  /** The data answers earlier inputs, and the new answer is on its way. */
  stale: boolean;
  reload: () => void;
  /** Shows what a write answered, without waiting for the next read. */
  put: (data: T) => void;
}

type Input = string | number | boolean | null | undefined;
type EventTest = (event: LedgerEvent) => boolean;

export const anyEvent: EventTest = () => true;

export const eventsOfType =
  (...types: LedgerEvent['type'][]): EventTest =>
  ({ type }) =>
    types.includes(type);

/** Reads again when the inputs change or an event passes `refreshOn`, with one request in flight at most. */
export function useQuery<T>(load: () => Promise<T>, inputs: Input[], refreshOn?: EventTest): Query<T> {
  const question = JSON.stringify(inputs);
  const [answer, setAnswer] = useState<{ question?: string; data?: T; error?: unknown }>({});
  const latest = useRef({ load, question, refreshOn });
  latest.current = { load, question, refreshOn };
  const puts = useRef(0);

  const [pacer] = useState(
    () =>
      new Pacer(async () => {
        const { load, question } = latest.current;
        const putsBefore = puts.current;
        try {
          const data = await load();
          if (puts.current === putsBefore) setAnswer({ question, data });
          else pacer.soon();
        } catch (error) {
          signOutIfRevoked(error);
          if (question !== latest.current.question) return;
          // While the service is away, what was last read is more use than an error.
          const keeps = (old: typeof answer): boolean =>
            isTransient(error) && old.question === question && old.data !== undefined;
          setAnswer((old) => (keeps(old) ? old : { question, error }));
        }
      }),
  );

  useLayoutEffect(() => pacer.now(), [question]);
  useLayoutEffect(() => {
    const stopListening = onChange((event) => {
      const { refreshOn } = latest.current;
      if (refreshOn && (!event || refreshOn(event))) pacer.soon();
    });
    return () => {
      stopListening();
      pacer.cancel();
    };
  }, []);

  const stale = answer.question !== question;
  return {
    data: answer.data,
    error: stale ? undefined : answer.error,
    stale,
    reload: () => {
      setAnswer((old) => ({ ...old, error: undefined }));
      pacer.now();
    },
    put: (data) => {
      puts.current++;
      setAnswer({ question, data });
    },
  };
}
