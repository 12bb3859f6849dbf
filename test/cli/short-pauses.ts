const preload = `const wait = globalThis.setTimeout;
globalThis.setTimeout = (wake, ms, ...rest) => wait(wake, ms > 500 && ms <= 5000 ? 20 : ms, ...rest);`;

/** With these settings, a child makes all its retries, but not the half minute of pauses between them. */
export const SHORT_PAUSES = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` };
