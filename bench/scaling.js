import { Service } from './contenders.js';
import { alternate, timedMs } from './report.js';

/** Times one job at two sizes, each run in a new process so that its peak memory is the job's own. */
export async function scaling({ report, stores, rounds }, [work, smaller], job) {
  const peakMiB = { small: 0, large: 0 };
  const measure = (size) => async (round) => {
    const service = await Service.start(stores[size]);
    const ms = await timedMs(() => job(service, size, round));
    peakMiB[size] = Math.max(peakMiB[size], service.peakMiB);
    await service.stop();
    return ms / 1000;
  };
  const seconds = await alternate(rounds, { small: measure('small'), large: measure('large') });
  report.ratio(work, seconds.large, [smaller, seconds.small], 's', { atMost: 12 });
  report.figure(`${work}: peak memory`, peakMiB.large, 'MiB', { atMost: 512 });
}
