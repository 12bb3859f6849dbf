import { setTimeout } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { Database } from '../../src/database/database.js';
import { useService } from '../support/service.js';
import { describeWith } from './programs.js';

describeWith()('the embedded store', () => {
  const service = useService({ PLAYLEDGER_LOG_LEVEL: 'silent' });
  const database = () => service.service.app.get(Database);

  it("outlasts a pause in a transaction that would end a server's session, as when a laptop sleeps", async () => {
    const paused = database().transaction(async (sql) => {
      await setTimeout(5_500);
      return sql.query('SELECT 1 AS awake');
    });
    expect(await paused).toEqual([{ awake: 1 }]);
  });

  it('owns up to a crash between two statements, rather than hang, and opens afterwards', async () => {
    const { receipt } = await service.client().league().addPlayer('Ada');
    const crashing = database().transaction(async (sql) => {
      await sql.query('SET LOCAL idle_in_transaction_session_timeout = 50');
      await setTimeout(200);
    });
    // These wait for the one connection, so the pool makes new ones to the crashed engine.
    const waiting = [1, 2, 3].map(() => database().query('SELECT 1'));
    for (const outcome of await Promise.allSettled([crashing, ...waiting]))
      expect(outcome).toMatchObject({ reason: { code: 'unavailable' } });
    expect(service.service.crash.reason.message).toMatch(/has stopped: terminating connection/);
    expect((await service.request('GET', '/health')).status).toBe(503);

    await service.restart();
    expect((await service.client().league().get()).head).toEqual(receipt);
  });
});
