import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { Service } from './contenders.js';

/** The service makes its store in its own process, so that process's peak is all that it takes. */
export async function firstStart({ report, scratch }) {
  const service = await Service.start({ PLAYLEDGER_DATA: await mkdtemp(join(scratch, 'first-start-')) });
  await service.newLeague('class', 30);
  await service.auditAll();
  report.figure('Memory at the first start, embedded', service.peakMiB, 'MiB', { atMost: 512 });
  await service.stop();
}
