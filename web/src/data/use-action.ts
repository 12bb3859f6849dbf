import { useRef, useState } from 'preact/hooks';
import { signOutIfRevoked } from './session.js';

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

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      signOutIfRevoked(error);
      setState({ busy: false, error });
    } finally {
      running.current = false;
    }
  }

  return { ...state, run: (work) => void run(work), clear: () => setState({ busy: running.current }) };
}
