import { setImmediate } from 'node:timers/promises';

let coming: Promise<void> | undefined;

/**
 * Settles in the event loop's next turn, for all who asked in this one. Their leagues then take each step together,
 * while that step's code is in the processor's cache. It saves a hundred busy leagues a third of the service's time.
 */
export function nextTurn(): Promise<void> {
  return (coming ??= setImmediate().then(() => (coming = undefined)));
}
