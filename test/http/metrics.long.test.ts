import { describe, expect, it } from '@jest/globals';
import { Database } from '../../src/database/database.js';
import { ADMIN_KEY, TestService, useService } from '../support/service.js';
import { until } from '../faults/waiting.js';
import { holdHead } from '../support/hold-head.js';

const service = useService();

async function metrics() {
  // This key needs no lookup, so it is served while the embedded store's one connection is taken.
  const { text } = await service.request('GET', '/metrics', { key: service.service.localKey });
  const samples = [...text.matchAll(/^([a-z].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

describe('/metrics', () => {
  it('has every counter at 0 before anything is counted', async () => {
    expect(await metrics()).toMatchObject({
      'playledger_commands_total{command="VoidGame"}': 0,
      'playledger_refusals_total{code="unavailable"}': 0,
      'playledger_refusals_total{code="internal-error"}': 0,
    });
  });

  it('counts commands, batches, latency and refusals, and gives the depth of the queues', async () => {
    const league = await service.newLeague();
    const organiser = await service.as(league, 'organiser');
    const { id: playerId } = await organiser.addPlayer('Ada');
    const before = await metrics();

    const release = await holdHead(service, league);
    const bids = Promise.allSettled(
      Array.from({ length: 12 }, () => organiser.placeBid({ kind: 'code-break', playerId, bid: 10 })),
    );
    await until('12 to wait', async () => (await metrics()).playledger_queue_depth === 12).finally(release);
    await bids;

    const after = await metrics();
    expect(after).toMatchObject({
      playledger_queue_depth: 0,
      'playledger_commands_total{command="AddPlayer"}': 1,
      'playledger_commands_total{command="PlaceBid"}': 10,
      'playledger_refusals_total{code="not-enough-points"}': 2,
      'playledger_request_duration_seconds_count{route="POST /v1/leagues/:slug/games"}': 12,
      playledger_batch_size_sum: before.playledger_batch_size_sum + 10,
    });
    expect(after.playledger_batch_size_count - before.playledger_batch_size_count).toBeLessThanOrEqual(2);
    expect(after.process_resident_memory_bytes).toBeGreaterThan(after.nodejs_heap_size_used_bytes);
  });

  it('makes no label of what a caller typed', async () => {
    await service.request('GET', '/v1/leagues/typed-slug/players?name=typed-name');
    await service.request('GET', '/typed-path');
    const names = Object.keys(await metrics()).join('\n');
    expect(names).toContain('GET /v1/leagues/:slug/players');
    expect(names).not.toContain('typed');
  });

  it('is for the admin alone', async () => {
    const { key } = await (await service.newLeague()).issueKey({ role: 'organiser' });
    const statusFor = async (key) => (await service.request('GET', '/metrics', { key })).status;
    expect(await Promise.all([null, key, ADMIN_KEY].map(statusFor))).toEqual([401, 403, 200]);
  });
});

describe('/metrics, when the database cannot check the key', () => {
  const statusOf = async (instance, path, key) => (await instance.request('GET', path, { key })).status;

  it('is served while the database is silent, but not to a key that has been replaced', async () => {
    const own = await new TestService().start();
    try {
      await own.service.app.get(Database).transaction(async (sql) => {
        await sql.query('LOCK admin_keys');
        expect(await statusOf(own, '/metrics', ADMIN_KEY)).toBe(200);
      });
      await own.sql('UPDATE admin_keys SET hash = sha256(hash)');
      await until('a refusal', async () => (await statusOf(own, '/metrics', ADMIN_KEY)) === 401);
    } finally {
      await own.remove();
    }
  });

  it('is served while the lookup fails, to the admin alone, who gets nothing else', async () => {
    const own = await new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' }).start();
    try {
      const { key } = await own.client(own.service.localKey).league().issueKey('organiser');
      await own.sql('ALTER TABLE admin_keys RENAME TO gone');
      const scrapes = [ADMIN_KEY, null, 'wrong', key].map((caller) => statusOf(own, '/metrics', caller));
      expect(await Promise.all(scrapes)).toEqual([200, 401, 500, 403]);
      expect(await statusOf(own, '/v1/me', ADMIN_KEY)).toBe(500);
    } finally {
      await own.remove();
    }
  });
});
