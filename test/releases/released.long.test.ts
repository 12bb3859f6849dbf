import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { afterEach, describe, expect, it } from '@jest/globals';
import { verifyArchive } from '../../src/verifier/verify-archive.js';
import { restore } from '../../src/server.js';
import { tablesHolding } from '../support/tables.js';
import { recordsOf } from '../support/outside-checker.js';
import { createStore, TestService } from '../support/service.js';

const RELEASED = 'test/fixtures/released';

describe.each(readdirSync(RELEASED))('what release %s stored', (version) => {
  const file = (name: string) => join(RELEASED, version, name);
  const { at, head, boards, key, bid } = JSON.parse(readFileSync(file('facts.json'), 'utf8'));
  let service: TestService | undefined;
  afterEach(() => service?.remove().then(() => (service = undefined)));

  /** On that day, the open game is not yet overdue and the idempotency record not yet expired. */
  async function onItsDay(kind?: 'embedded') {
    service = new TestService();
    service.clock.skip((Date.parse(at) - Date.now()) / 1000);
    service.store = await createStore(kind);
    return service;
  }

  async function expectWhole(opened: TestService) {
    const league = opened.client().league('main');
    const boardAt = async (moment?: string) => (await league.exportBoard({ at: moment })).text();
    expect((await league.get()).head).toEqual(head);
    expect({ now: await boardAt(), 'snapshot:week-1': await boardAt('snapshot:week-1') }).toEqual(boards);

    const own = opened.client(key).league('main');
    expect(await own.placeBid(bid.body, { idempotencyKey: bid.idempotencyKey })).toMatchObject(bid.answer);
    expect(await own.resign(bid.answer.id)).toMatchObject({ status: 'finished' });
    expect(await league.audit([head])).toMatchObject({ ok: true, problems: [] });

    const before = await boardAt();
    await league.rebuild();
    expect(await boardAt()).toBe(before);
  }

  it('opens as a data folder', async () => {
    const opened = await onItsDay('embedded');
    const { dataFolder } = opened.store;
    rmSync(join(dataFolder, 'postgres'), { recursive: true });
    const input = brotliDecompressSync(readFileSync(file('data-folder.tar.br')));
    execFileSync('tar', ['-xf', '-', '-C', dataFolder], { input });
    await expectWhole(await opened.start());
  });

  it('is restored from its backup', async () => {
    const opened = await onItsDay();
    await restore(opened.settings, file('backup.ndjson'));
    await expectWhole(await opened.start());
  });

  const ifAnswersHoldNames = version === '0.1.0' ? it : it.skip;
  ifAnswersHoldNames(
    'loses an erased name from its stored answers, which can still be repeated',
    async () => {
      const opened = await onItsDay();
      await restore(opened.settings, file('backup.ndjson'));
      const league = (await opened.start()).client().league('main');
      const [{ playerId, name }] = bid.answer.seats;
      const naming = recordsOf(readFileSync(file('backup.ndjson'), 'utf8')).filter(({ answer }) =>
        answer?.includes(name),
      );
      await league.erasePlayer(playerId);
      expect(await tablesHolding(opened, name)).toEqual([]);

      // Each is repeated under a key that this test knows, as the admin, with a request that the blank digest lets pass.
      const erased = `Erased player ${playerId.slice(0, 8)}`;
      for (const { key, answer } of naming) {
        await opened.sql(
          `UPDATE idempotency_records SET key = substr(sha256($2), 1, 16), request = decode(repeat('0', 32), 'hex')
         WHERE key = decode($1, 'hex')`,
          [key, Buffer.from(`admin\n${key}`)],
        );
        const first = JSON.parse(answer.replaceAll(name, erased));
        const again = first.seats
          ? await league.resign(first.id, {}, { idempotencyKey: key })
          : await league.addPlayer('Anybody', { idempotencyKey: key });
        for (const seat of first.seats ?? [])
          seat.name = seat.playerId === playerId ? erased : expect.any(String);
        expect(again).toMatchObject(first);
      }
      expect(new Set(naming.map(({ answer }) => 'seats' in JSON.parse(answer))).size).toBe(2);
    },
  );

  it('verifies as an archive', async () => {
    const { report } = await verifyArchive(file('archive.ndjson'), { receipts: [head] });
    expect(report).toMatchObject({ ok: true, head, openGames: 1 });
  });
});
