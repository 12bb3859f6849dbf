import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { Database } from '../../src/database/database.js';
import { makeEmptyStore, packEmptyStore } from '../../src/database/empty-store.js';
import { startEngine } from '../../src/database/engine.js';
import { useService } from '../support/service.js';
import { describeWith } from '../support/programs.js';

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

  it('is analysed and vacuumed at a start, for what earlier starts left', async () => {
    const fill = `INSERT INTO key_hashes SELECT 0, sha256(n::text::bytea), md5(n::text)::uuid FROM generate_series(1, 3000) n`;
    const counted = async () =>
      (await service.sql(`SELECT reltuples::integer AS rows FROM pg_class WHERE relname = 'key_hashes'`))[0]!
        .rows;
    await service.sql(fill);
    await service.restart();
    expect(await counted()).toBe(3000);
    expect(await service.sql(`SELECT FROM pg_stats WHERE tablename = 'key_hashes'`)).toHaveLength(3);

    // It does not grow this time: only the number of writes says that it is due.
    await service.sql('DELETE FROM key_hashes WHERE league_id = 0');
    await service.sql(
      'DO $$ BEGIN FOR n IN 1..2500 LOOP PERFORM pg_current_xact_id(); ROLLBACK; END LOOP; END $$',
    );
    await service.restart();
    expect(await service.sql(`SELECT pg_relation_size('key_hashes') AS bytes`)).toEqual([{ bytes: 0 }]);
  });

  it('opens from what the build packed', async () => {
    const [made, packed, unpacked] = ['made', 'packed', 'unpacked'].map((name) =>
      join(service.store.dataFolder, name),
    );
    await packEmptyStore(made!, packed);
    await makeEmptyStore(unpacked!, packed);
    const engine = await startEngine(unpacked!, () => undefined);
    const { rows } = await engine.query('SHOW server_encoding').finally(() => engine.close());
    expect(rows).toEqual([{ server_encoding: 'UTF8' }]);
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
    expect(receipt).toMatchObject((await service.client().league().get()).head);
  });
});
