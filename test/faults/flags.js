import { Command, InvalidArgumentError } from 'commander';

export function whole(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** Wrong usage ends with status 2. A signal ends the run through `exit`, which takes its processes with it. */
export function program(name) {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  return new Command(name).exitOverride(({ exitCode }) => process.exit(exitCode && 2));
}

export function failAfter(seconds) {
  setTimeout(() => {
    console.log(`FAILED: not finished after ${seconds} s.`);
    process.exit(1);
  }, seconds * 1000).unref();
}
