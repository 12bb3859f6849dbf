// What holds a game's own code to a time and a size. The service, `check-game` and a replay each choose the time.
import { serialize } from 'node:v8';
import { createContext, Script } from 'node:vm';
import { LimitPassed, type Rules } from '../domain/games/game-definition.js';
import { LIMITS } from '../domain/limits.js';

/** Nothing but vm's timeout can stop a loop. */
const RUN = new Script('work()');
const sandbox = createContext({}) as { work?: () => unknown };

const GIVE_A_STATE = ['setup', 'play', 'forfeit'];

/** Set while a clock runs. `hook` is the game's function that was called last. */
let timed: { hook?: string } | undefined;

export function isTimed(): boolean {
  return timed !== undefined;
}

/** Whether vm's timeout threw this. It skips every `finally` within, so any clock in there is cleared here. */
export function wasStopped(error: unknown): boolean {
  timed = undefined;
  return (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
}

/**
 * Stops `work` wherever it is once its time is up, so it must be safe to break off and to run again. If a clock
 * runs already, that one counts.
 */
export function withinTime<T>({ kind }: Pick<Rules, 'kind'>, limitMs: number, work: () => T): T {
  if (timed) return work();
  for (let tries = 1; ; tries++) {
    const clock: typeof timed = (timed = {});
    const before = process.cpuUsage();
    sandbox.work = work;
    try {
      return RUN.runInContext(sandbox, { timeout: limitMs, displayErrors: false }) as T;
    } catch (error) {
      if (!wasStopped(error)) throw error;
      // A process that was hardly given the processor is not the game's fault.
      const { user, system } = process.cpuUsage(before);
      if (tries === 1 && (user + system) / 1000 < limitMs / 4) continue;
      const where = clock.hook === undefined ? '' : ` in ${clock.hook}`;
      throw new LimitPassed('time', `The game ${kind} passed its limit of ${limitMs} ms${where}.`);
    } finally {
      timed = sandbox.work = undefined;
    }
  }
}

/** Gives back what a game's function gave, unless that is a state and too large. */
export function withinSize<T>({ kind }: Pick<Rules, 'kind'>, hook: string, given: T): T {
  if (!GIVE_A_STATE.includes(hook) || serialize(given).length <= LIMITS.stateBytes) return given;
  const limit = `${LIMITS.stateBytes / 2 ** 20} MiB`;
  throw new LimitPassed('size', `The game ${kind} passed its limit of ${limit} for a state in ${hook}.`);
}

/** The same rules, with every call of a function made through `around`. */
export function aroundEachCall(rules: Rules, around: (hook: string, call: () => unknown) => unknown): Rules {
  const hooks = Object.entries(rules).flatMap(([hook, part]: [string, unknown]) => {
    if (typeof part !== 'function' || hook === 'mayPause') return [];
    const call = (given: unknown[]): unknown => {
      if (timed) timed.hook = hook;
      return Reflect.apply(part, rules, given);
    };
    return [[hook, (...given: unknown[]) => around(hook, () => call(given))] as const];
  });
  return { ...rules, ...Object.fromEntries(hooks) };
}
