/** Runs `work`, and gives its first use of the clock or of `Math.random`: an error that names it, for the sake of its stack. */
export function outsideChanceIn(work: () => void): Error | undefined {
  let use: Error | undefined;
  const watched = <Real extends (...given: never[]) => unknown>(name: string, real: Real): Real =>
    new Proxy(real, {
      apply(...call): unknown {
        use ??= new Error(name);
        return Reflect.apply(...call);
      },
      construct(target, given): object {
        if (given.length === 0) use ??= new Error(name);
        return Reflect.construct(target, given) as object;
      },
    });

  const [realRandom, realNow, RealDate] = [Math.random, Date.now, Date];
  Math.random = watched('Math.random', realRandom);
  RealDate.now = watched('Date.now', realNow);
  globalThis.Date = watched('Date', RealDate);
  try {
    work();
    return use;
  } finally {
    Math.random = realRandom;
    RealDate.now = realNow;
    globalThis.Date = RealDate;
  }
}
