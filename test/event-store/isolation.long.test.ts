import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Ledger } from '../../src/event-store/ledger.js';
import { playersFile } from '../faults/instance.js';
import { until } from '../faults/waiting.js';
import { ADMIN_KEY, ON_SERVER, useService } from '../support/service.js';
import { holdHead } from '../support/hold-head.js';

const POOL_SIZE = 4;
/** With these long names, a download is several times what the sockets' buffers hold. */
const LARGE = { players: 20_000, name: '語'.repeat(90) };

/** Follows a promise, so that a test can ask whether it had settled by some point. */
function watch(promise) {
  const watched = { settled: false, result: promise.finally(() => (watched.settled = true)) };
  return watched;
}

(ON_SERVER ? describe : describe.skip)('on a server database, other leagues and /health go on', () => {
  const service = useService({ PLAYLEDGER_POOL_SIZE: String(POOL_SIZE) });
  const waitingCommands = () => service.service.app.get(Ledger).waitingCommands;
  let other, large;
  let visits = 0;

  beforeAll(async () => {
    [other, large] = [await service.newLeague(), await service.newLeague()];
  });

  async function othersAreServed() {
    const [health] = await Promise.all([
      service.request('GET', '/health'),
      other.addPlayer(`Visitor ${++visits}`),
      other.leaderboard(),
    ]);
    expect(health.status).toBe(200);
  }

  it('while one league is locked, with more commands waiting than there are connections', async () => {
    const locked = await service.newLeague();
    const release = await holdHead(service, locked);
    const writes = Array.from({ length: 40 }, (_, n) => watch(locked.addPlayer(`P${n}`)));
    try {
      await until('all to wait', () => waitingCommands() === 40);
      await othersAreServed();
      expect((await locked.leaderboard()).total).toBe(0);
      expect(writes.filter(({ settled }) => settled)).toEqual([]);
    } finally {
      release();
    }
    await Promise.all(writes.map(({ result }) => result));
  });

  it('while one league is busy', async () => {
    const busy = await service.newLeague();
    let [sent, served] = [0, false];
    const flood = Array.from({ length: 50 }, async () => {
      while (!served && sent < 5_000) await busy.addPlayer(`P${++sent}`);
    });
    await until('the flood', () => sent > 100);
    await othersAreServed().finally(() => (served = true));
    expect(sent).toBeLessThan(5_000);
    await Promise.all(flood);
  });

  it('during a large import', async () => {
    const importing = watch(large.importPlayers(Buffer.from(playersFile(LARGE.players, LARGE.name))));
    await until('the import to be written', () => waitingCommands() === 1);
    await othersAreServed();
    expect(importing.settled).toBe(false);
    expect((await importing.result).imported).toBe(LARGE.players);
  });

  it('during a large audit, as do the writes of that league', async () => {
    let begun;
    const audit = watch(large.audit([], { onProgress: () => begun() }));
    await new Promise((resolve) => (begun = resolve));
    await Promise.all([othersAreServed(), large.addPlayer('During the audit')]);
    expect(audit.settled).toBe(false);
    expect((await audit.result).ok).toBe(true);
  });

  it('while more readers than there are connections have stopped reading', async () => {
    const open = async (path) => {
      const headers = { authorization: `Bearer ${ADMIN_KEY}` };
      return (await once(get(`${service.url}/v1/leagues/${large.slug}${path}`, { headers }), 'response'))[0];
    };
    const stalled = (path) => Promise.all(Array.from({ length: POOL_SIZE }, () => open(path)));
    const { players } = await large.get();
    const [exports, archives] = await Promise.all([stalled('/export?format=json'), stalled('/archive')]);
    try {
      await othersAreServed();
      await large.addPlayer('During the downloads');
      const { text: metrics } = await service.request('GET', '/metrics');
      expect(metrics).not.toMatch(/_count\{route="GET [^"]*\/(export|archive)"/);

      expect((await text(exports[0])).match(/"name"/g)).toHaveLength(players);
    } finally {
      for (const reader of [...exports, ...archives]) reader.destroy();
    }
  });
});
