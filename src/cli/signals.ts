import { constants } from 'node:os';
import { clearProgress } from './terminal.js';

/** Under npm one Ctrl-C arrives twice, from the terminal and from npm, and must not count as insisting. */
const ECHO_MS = 1_000;
const SHELL_CHECK_MS = 200;

const lastActs = new Set<() => void>();
let stop: AbortController | undefined;
let firstSignalMs = Infinity;

function onSignal(signal: NodeJS.Signals): void {
  firstSignalMs = Math.min(firstSignalMs, performance.now());
  stop?.abort();
  if (stop && performance.now() - firstSignalMs < ECHO_MS) return;

  for (const act of lastActs) act();
  clearProgress();
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  // Process 1, as in a container, is spared every signal that it does not handle.
  process.exit(128 + constants.signals[signal]);
}

function listen(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.off(signal, onSignal).on(signal, onSignal);
}

/** npm passes a signal to the shell that it runs us in, and some shells die of it without passing it on. */
function followNpm(): void {
  if (!['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) return;
  const shell = process.ppid;
  setInterval(() => process.ppid === shell || stop?.abort(), SHELL_CHECK_MS).unref();
}

/** From now on, a signal asks the command to wind up. A second one ends it at once. */
export function stopRequests(): AbortSignal {
  listen();
  followNpm();
  stop ??= new AbortController();
  return stop.signal;
}

/** Runs `act` if a signal ends the process before the returned function is called. */
export function beforeDying(act: () => void): () => void {
  listen();
  lastActs.add(act);
  return () => lastActs.delete(act);
}
