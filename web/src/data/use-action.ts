import { useEffect, useRef, useState } from 'preact/hooks';
import { isTransient } from '../../../src/client/transport.js';
import { tellOfFailure } from './intents.js';
import { useLiveness } from './live.js';
import { signOutIfRevoked } from './session.js';
import { useLeaving } from './use-leaving.js';

export interface Action {
  busy: boolean;
  error?: unknown;
  /** Does nothing while an earlier run is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => void;
  clear: () => void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const running = useRef(false);
  const leaving = useLeaving();
  const liveness = useLiveness();

  // "There was no answer" is no longer true once the service is back.
  useEffect(() => {
    if (liveness === 'live') setState((last) => (isTransient(last.error) ? { busy: false } : last));
  }, [liveness]);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      if (leaving.aborted) tellOfFailure(error);
      signOutIfRevoked(error);
      setState({ busy: false, error });
    } finally {
      running.current = false;
    }
  }

  return { ...state, run: (work) => void run(work), clear: () => setState({ busy: running.current }) };
}
