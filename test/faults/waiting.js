import { setTimeout } from 'node:timers/promises';

/** Gives the first truthy result of `look`. */
export async function until(what, look, { limitMs = 300_000, pauseMs = 10 } = {}) {
  const endMs = performance.now() + limitMs;
  for (;;) {
    const seen = await look();
    if (seen) return seen;
    if (performance.now() > endMs) throw new Error(`Waited ${limitMs / 1000} s in vain for ${what}.`);
    await setTimeout(pauseMs);
  }
}
