import { PlayledgerError } from '../../src/client/index.js';

/** `accepted`, or the code of the refusal. */
export function outcome(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => 'accepted',
    (error: unknown) => {
      if (error instanceof PlayledgerError) return error.code;
      throw error;
    },
  );
}

/** How many of the calls had each outcome. */
export async function outcomes(calls: Promise<unknown>[]) {
  const counts: Record<string, number> = {};
  for (const code of await Promise.all(calls.map(outcome))) counts[code] = (counts[code] ?? 0) + 1;
  return counts;
}
