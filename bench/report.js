export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Runs each measurement in turn, round after round, so that a slow spell of the machine falls on all alike. */
export async function alternate(rounds, measurements) {
  const samples = Object.fromEntries(Object.keys(measurements).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measurements)) samples[name].push(await measure(round));
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

export async function timedMs(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

const shown = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** Prints rows of a Markdown table, and counts the targets that were missed. */
export class Report {
  missed = 0;

  constructor() {
    console.log('| Work | Measured | Beside | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |');
  }

  ratio(work, value, [baseline, baseValue], unit, target) {
    const ratio = value / baseValue;
    const cells = [
      work,
      `${shown(value)} ${unit}`,
      `${baseline}: ${shown(baseValue)} ${unit}`,
      `${ratio.toFixed(2)}×`,
    ];
    this.#row(cells, ratio, target, '×');
  }

  figure(work, value, unit, target) {
    this.#row([work, `${shown(value)} ${unit}`, '', ''], value, target, ` ${unit}`);
  }

  #row(cells, value, target, unit) {
    const { atLeast = -Infinity, atMost = Infinity } = target ?? {};
    const met = value >= atLeast && value <= atMost;
    if (!met) this.missed++;
    const bound = target && (target.atLeast ? `≥ ${atLeast}${unit}` : `≤ ${atMost}${unit}`);
    console.log(`| ${[...cells, bound ?? '', target ? (met ? 'met' : 'MISSED') : ''].join(' | ')} |`);
  }
}
