import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { postgresPrograms, startPostgres } from '../../scripts/postgres.js';
import { Instance, killInstances, playersFile } from '../faults/instance.js';
import { until } from '../faults/waiting.js';
import { createStore, ON_SERVER } from '../support/store.js';
import { describeWith, findProgram } from '../support/programs.js';

const MAIN = '/v1/leagues/main';
const MIB = 2 ** 20;
const DISK_FULL = { status: 503, detail: expect.stringContaining('disk is full') };

const disk = mkdtempSync(join(tmpdir(), 'playledger-disk-'));
const ballast = join(disk, 'ballast');
const mount = () => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=128m', 'tmpfs', disk]).status === 0;
const unmount = () => spawnSync('umount', ['--lazy', disk]).status === 0;
const canMount = !ON_SERVER && mount() && unmount();
rmdirSync(disk);

function fillDisk(leftBytes = 0) {
  rmSync(ballast, { force: true });
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(ballast, Buffer.alloc(bavail * bsize - leftBytes));
}

/** Imports until one is refused. Gives the refusal, the way to repeat that import, and the receipts so far. */
async function importUntilRefused(instance, prefix) {
  const receipts = [];
  for (;;) {
    const name = `${prefix}${receipts.length}`;
    const file = { body: playersFile(900, name), headers: { 'idempotency-key': name } };
    const send = () => instance.send('POST', `${MAIN}/imports`, file);
    const { status, body } = await send();
    if (status !== 201) return { refusal: body, repeat: send, receipts };
    receipts.push(body.receipt);
  }
}

async function expectWhole(instance, receipts) {
  expect((await instance.ask('POST', `${MAIN}/audits`, { body: { receipts } })).problems).toEqual([]);
  expect((await instance.ask('GET', MAIN)).players).toBe(900 * receipts.length);
}

async function refusesAndGoesOn(instance) {
  fillDisk();
  const { refusal, repeat, receipts } = await importUntilRefused(instance, 'Full');
  expect(refusal).toMatchObject(DISK_FULL);
  expect((await instance.send('GET', `${MAIN}/leaderboard`)).status).toBe(200);
  rmSync(ballast);
  return [...receipts, (await repeat()).body.receipt];
}

describeWith(canMount)('a full disk', () => {
  beforeEach(() => {
    mkdirSync(disk);
    if (!mount()) throw new Error('The small disk could not be mounted.');
  });
  afterEach(async () => {
    await killInstances();
    unmount();
    rmdirSync(disk);
  });

  it('under the embedded store refuses writes, or stops the service if the log has no room', async () => {
    cpSync(process.env.EMPTY_STORE, join(disk, 'postgres'), { recursive: true });
    const instance = await new Instance({ PLAYLEDGER_DATA: disk }).start();
    const earlier = await refusesAndGoesOn(instance);

    // Room for rows, but not for the write-ahead log's next file of 16 MiB.
    fillDisk(15.75 * MIB);
    const { refusal, repeat, receipts } = await importUntilRefused(instance, 'Fuller');
    expect(refusal).toMatchObject(DISK_FULL);
    expect(await instance.ended).toBe(1);
    expect(instance.output).toMatch(
      /playledger: The embedded database has stopped: .*No space left on device/,
    );

    rmSync(ballast);
    await instance.start();
    await expectWhole(instance, [...earlier, ...receipts, (await repeat()).body.receipt]);
  });

  it('is named at a first start, which succeeds once there is room', async () => {
    fillDisk(5 * MIB);
    const instance = new Instance({ PLAYLEDGER_DATA: disk });
    await expect(instance.start()).rejects.toThrow(/It ended \(1\): playledger: .*50 MiB of free space/);
    rmSync(ballast);
    await expectWhole(await instance.start(), []);
  });

  (postgresPrograms() ? it : it.skip)('under a server refuses writes until there is room', async () => {
    const postgres = await startPostgres({ parent: disk });
    try {
      const instance = await new Instance({ DATABASE_URL: postgres.url }).start();
      const receipts = await refusesAndGoesOn(instance);
      await postgres.stop('immediate');
      await postgres.start();
      await until('the database', async () => (await instance.send('GET', '/health')).status === 200);
      await expectWhole(instance, receipts);
    } finally {
      await postgres.remove();
    }
  });
});

describeWith(findProgram('prlimit'))('a write to the embedded log that fails', () => {
  it('is never acknowledged: the service says why and ends, and the store opens afterwards', async () => {
    const store = await createStore('embedded');
    try {
      const instance = await new Instance(store.env).start();
      const add = (name) => instance.send('POST', `${MAIN}/players`, { body: { name } });
      const { receipt } = (await add('Ada')).body;
      execFileSync('prlimit', [`--pid=${instance.child.pid}`, `--fsize=${MIB}`]);

      const answers = await Promise.all(['Bo', 'Cy', 'Di'].map(add));
      expect(answers.map(({ status }) => status)).toContain(503);
      expect(await instance.ended).toBe(1);
      expect(instance.output).toMatch(/playledger: The embedded database has stopped: .*File too large/);
      expect(receipt).toMatchObject((await (await instance.start()).ask('GET', MAIN)).head);
      expect(answers.map(({ status }) => status)).not.toContain(201);
    } finally {
      await killInstances().then(store.remove);
    }
  });
});
