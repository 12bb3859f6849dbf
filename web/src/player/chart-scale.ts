const MOST_STRETCHES = 300;

/** The lines worth drawing: the ends, and the lowest and highest of each stretch, so that no peak is lost. */
export function outline(values: number[]): number[] {
  const stretch = Math.ceil(values.length / MOST_STRETCHES);
  const kept = new Set([0, values.length - 1]);
  for (let start = 0; start < values.length; start += stretch) {
    const part = values.slice(start, start + stretch);
    kept.add(start + part.indexOf(Math.min(...part))).add(start + part.indexOf(Math.max(...part)));
  }
  return [...kept].sort((a, b) => a - b);
}

/** About five round numbers that span the values, lowest first. */
export function ticksFor(low: number, high: number): number[] {
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step) * step;
  const steps = Math.max(1, Math.ceil((high - first) / step));
  return Array.from({ length: steps + 1 }, (_, tick) => first + tick * step);
}
