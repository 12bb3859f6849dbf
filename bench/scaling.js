import { Service } from './contenders.js';
import { counted } from './report.js';

export const TENFOLD = { atMost: 12 };
export const MEMORY = { atMost: 512 };

/**
 * Times one job once at each of two `sizes`, each in a new process so that its peak memory is the job's own.
 * Gives the sample of the large one.
 */
export async function scaling({ report, stores, sizes, of }, work, job) {
  const measure = async (size) => {
    const service = await Service.start(stores[size]);
    const sample = await service.timeJob(() => job(service, size));
    const { peakMiB } = service;
    await service.stop();
    return { ...sample, peakMiB };
  };
  const [small, large] = [await measure('small'), await measure('large')];
  report.ratio(`${work}, ${counted(sizes.large)} ${of}`, large, [counted(sizes.small), small], 's', TENFOLD);
  report.figure(`${work}: peak memory`, large.peakMiB, 'MiB', MEMORY);
  return large;
}
