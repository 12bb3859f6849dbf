import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import { playLatency, playRate } from './bots.js';
import { Server, Service } from './contenders.js';
import { alternate, counted } from './report.js';

const WEBHOOKS = 10;
const CONNECTIONS = 32;
const HOSTS = { PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' };

async function duringPlay({ report, fewRounds, seconds }, name, service, receivers) {
  const seats = await service.newLeague('busy', CONNECTIONS);
  const { webhooks } = service.client.league('busy');
  const rate = () => playRate(service, seats, { connections: CONNECTIONS, seconds });
  const taken = async () => Number(await (await fetch(receivers.url)).text());
  let deliveries = 0;
  await rate();
  const perSecond = await alternate(fewRounds, {
    none: rate,
    async ten() {
      const ids = [];
      for (let n = 0; n < WEBHOOKS; n++)
        ids.push((await webhooks.add(`${receivers.url}/${n || 'hangs'}`)).id);
      const before = await taken();
      const measured = await rate();
      deliveries += (await taken()) - before;
      for (const id of ids) await webhooks.remove(id);
      return measured;
    },
  });
  const work = `Play with ${WEBHOOKS} webhooks, one of which hangs, ${name}`;
  report.ratio(work, perSecond.ten, ['with none', perSecond.none], 'req/s', { atLeast: 0.8 });
  report.figure(`Deliveries meanwhile, ${name}`, deliveries / fewRounds / seconds, 'a second', {
    atLeast: 50,
  });
}

/** These rounds cannot alternate: those with no idle league come first. */
async function amongIdleLeagues({ report, fewRounds, seconds, sized }, service, receivers) {
  const leagues = sized(2_000, 20);
  const seats = await service.newLeague('live', 1);
  const moves = async () =>
    (
      await alternate(fewRounds, {
        ms: () => playLatency(service, seats, { connections: 1, seconds: seconds / 2 }),
      })
    ).ms;
  const aloneMs = await moves();
  await pLimit(8).map(Array.from({ length: leagues }), async (_, number) => {
    const { slug } = await service.client.createLeague({ slug: `idle-${number}` });
    const league = service.client.league(slug);
    await league.schedules.create({ label: 'week', firstAt: '2099-01-01T00:00:00Z', repeat: 'weekly' });
    await league.webhooks.add(receivers.url);
  });
  const work = `A move beside ${counted(leagues)} idle leagues with a webhook and a schedule`;
  report.ratio(work, await moves(), ['with none', aloneMs], 'ms', { atMost: 2 });
}

export async function webhooks({ newDatabase, scratch, ...run }) {
  const receivers = await new Server().launch([
    fileURLToPath(new URL('webhook-receivers.js', import.meta.url)),
  ]);
  const stores = {
    'on PostgreSQL': await newDatabase(),
    embedded: { PLAYLEDGER_DATA: join(scratch, 'webhooks') },
  };
  for (const [name, store] of Object.entries(stores)) {
    const service = await Service.start({ ...store, ...HOSTS });
    await duringPlay(run, name, service, receivers);
    if (store.DATABASE_URL) await amongIdleLeagues(run, service, receivers);
    await service.audit('busy');
    await service.stop();
  }
  await receivers.stop();
}
