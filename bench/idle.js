import { join } from 'node:path';
import pLimit from 'p-limit';
import { playLatency } from './bots.js';
import { ADMIN_KEY, Service } from './contenders.js';
import { listen } from './listener.js';
import { alternate } from './report.js';

const LEAGUES = 2_000;

async function measure({ report, fewRounds, seconds }, name, store) {
  const service = await Service.start(store);
  const slugs = Array.from({ length: LEAGUES }, (_, number) => `idle-${number}`);
  await pLimit(8).map(slugs, (slug) => service.client.createLeague({ slug }));
  const seats = await service.newLeague('busy', 1);
  const moveMs = () => playLatency(service, seats, { connections: 1, seconds });
  await moveMs();
  const ms = await alternate(fewRounds, {
    none: moveMs,
    async idle() {
      const closers = await pLimit(8).map(slugs, (slug) => listen(service.url, { slug, key: ADMIN_KEY }));
      return moveMs().finally(() => closers.forEach((close) => close()));
    },
  });
  await service.audit('busy');
  await service.stop();
  const work = `A move, with an idle stream in each of ${LEAGUES.toLocaleString('en')} leagues, ${name}`;
  report.ratio(work, ms.idle, ['no stream', ms.none], 'ms', { atMost: 2 });
}

export async function idle(run) {
  await measure(run, 'embedded', { PLAYLEDGER_DATA: join(run.scratch, 'idle') });
  await measure(run, 'on PostgreSQL', await run.newDatabase());
}
