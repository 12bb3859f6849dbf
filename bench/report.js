// A sample is what one contender did in one round: a number, or what Server.metered gives.

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/**
 * Runs each measurement in turn, round after round, so that a slow spell of the machine falls on all alike.
 * Gives each one's samples.
 */
export async function alternate(rounds, measurements) {
  const samples = Object.fromEntries(Object.keys(measurements).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measurements)) samples[name].push(await measure(round));
  }
  return samples;
}

export async function timedMs(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

export const valuesOf = (samples) => [samples].flat().map((sample) => sample.value ?? sample);

/** Each is of two samples of the same round. */
export function ratiosOf(samples, baseSamples) {
  const bases = valuesOf(baseSamples);
  return valuesOf(samples).map((value, round) => value / bases[round]);
}

export const counted = (count) => count.toLocaleString('en');
const shown = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** The processor time of a request over all rounds: the server's own, plus PostgreSQL's. */
function processorTimeOf(samples) {
  const metered = [samples].flat().filter(({ requests }) => requests > 0);
  if (metered.length === 0) return '';
  const total = (field) => metered.reduce((sum, sample) => sum + sample[field], 0);
  const [own, database] = [total('ownMs'), total('databaseMs')].map((ms) => ms / total('requests'));
  const [unit, unitMs] = own + database >= 1000 ? ['s', 1000] : ['ms', 1];
  const parts = metered[0].hasDatabase ? [own, database] : [own];
  return `${parts.map((ms) => shown(ms / unitMs)).join(' + ')} ${unit}`;
}

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** Prints a section's table, row by row, as docs/performance.md holds it. A figure that misses its target is bold. */
export class Report {
  constructor({ isJudged, onMiss }) {
    Object.assign(this, { isJudged, onMiss });
    const columns = ['Work', 'Measured', 'Beside', 'Ratio', 'Target', 'Processor'];
    printRow(columns);
    printRow(columns.map(() => '---'));
  }

  ratio(work, samples, [baseline, baseSamples], unit, target) {
    const ratios = ratiosOf(samples, baseSamples);
    const [ratio, lowest, highest] = [median(ratios), Math.min(...ratios), Math.max(...ratios)];
    const [cell, bound] = this.#judged(
      `${work}, beside ${baseline}`,
      ratio,
      target,
      `${ratio.toFixed(2)}×`,
      '×',
    );
    printRow([
      work,
      `${shown(median(valuesOf(samples)))} ${unit}`,
      `${baseline}: ${shown(median(valuesOf(baseSamples)))}`,
      ratios.length > 1 ? `${cell} (${lowest.toFixed(2)}–${highest.toFixed(2)})` : cell,
      bound,
      [samples, baseSamples].map(processorTimeOf).filter(Boolean).join(' / '),
    ]);
  }

  figure(work, samples, unit, target) {
    const value = median(valuesOf(samples));
    const [cell, bound] = this.#judged(work, value, target, `${shown(value)} ${unit}`, ` ${unit}`);
    printRow([work, cell, '', '', bound, processorTimeOf(samples)]);
  }

  /** The cells of a figure and of its target. */
  #judged(work, value, target, cell, unit) {
    if (!target) return [cell, ''];
    const { atLeast = -Infinity, atMost = Infinity } = target;
    const bound = target.atLeast ? `≥ ${shown(atLeast)}${unit}` : `≤ ${shown(atMost)}${unit}`;
    if (!this.isJudged || (value >= atLeast && value <= atMost)) return [cell, bound];
    this.onMiss(`${work}: ${cell}, not ${bound}`);
    return [`**${cell}**`, bound];
  }
}
