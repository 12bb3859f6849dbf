import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { isLocked } from '../../src/database/folder-lock.js';
import { ADMIN_KEY, Instance, killInstances, playersFile, ROOT } from '../faults/instance.js';
import { until } from '../faults/waiting.js';
import { start } from '../support/cli.js';
import { createStore } from '../support/store.js';
import { describeWith } from '../support/programs.js';

const MAIN = '/v1/leagues/main';
const canTrace = spawnSync('strace', ['-D', '-e', 'trace=none', 'true']).status === 0;

describeWith(process.platform !== 'win32')('the program, on the embedded store', () => {
  let store, instance;

  beforeAll(async () => {
    store = await createStore('embedded');
    instance = new Instance(store.env);
  });
  afterAll(() => killInstances().then(store.remove));
  const serving = () => (instance.url ? instance : instance.start());

  (canTrace ? it : it.skip)('syncs each write to disk before it answers', async () => {
    const trace = join(store.dataFolder, 'trace');
    const under = ['strace', '-D', '-y', '-o', trace, '-e', 'trace=read,write,writev,pwrite64,fsync'];
    const traced = await new Instance(store.env, { under }).start();
    for (const name of ['Ada', 'Bo', 'Cy']) await traced.ask('POST', `${MAIN}/players`, { body: { name } });
    await traced.stop();

    const STEPS = {
      request: /^read\(.*"POST /,
      write: /^p?write(64)?\(\d+<.*\/pg_wal\//,
      sync: /^fsync\(\d+<.*\/pg_wal\/\w+>\) += 0/,
      answer: /^writev?\(.*"HTTP\/1.1 201/,
    };
    const steps = readFileSync(trace, 'utf8')
      .split('\n')
      .flatMap((call) => Object.keys(STEPS).filter((step) => STEPS[step].test(call)));
    expect(steps.join(' ').match(/request ((write )+sync )+answer/g)).toHaveLength(3);
  });

  it('keeps a second process out of its folder, but not once it has been killed', async () => {
    const { receipt } = await (await serving()).ask('POST', `${MAIN}/players`, { body: { name: 'Di' } });
    await expect(new Instance(store.env).start()).rejects.toThrow(
      /It ended \(1\): playledger: Another playledger has the data folder .* open/,
    );

    await instance.stop('SIGKILL');
    await instance.start();
    expect(receipt).toMatchObject((await instance.ask('GET', MAIN)).head);
  });

  it('shortens its write-ahead log after a few large commands', async () => {
    await serving();
    const segments = () =>
      readdirSync(join(store.dataFolder, 'postgres/pg_wal')).filter((name) => /^0/.test(name));
    const [oldest] = segments().sort();
    // Each is too small to count as a bulk write.
    for (let made = 0; segments().includes(oldest); made++) {
      expect(segments().length).toBeLessThanOrEqual(6);
      const { slug } = await instance.ask('POST', '/v1/leagues', { body: { slug: `large-${made}` } });
      await instance.ask('POST', `/v1/leagues/${slug}/imports`, { body: playersFile(999, '語'.repeat(85)) });
    }
  });

  it('on SIGTERM finishes what it has accepted, ends its streams, and leaves with 0', async () => {
    const { url } = await serving();
    const { players } = await instance.ask('GET', MAIN);
    const stream = await fetch(`${url}${MAIN}/events/stream`, {
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
    });
    // This key needs no lookup, which would wait for the import.
    const { key } = JSON.parse(readFileSync(join(store.dataFolder, 'service.json'), 'utf8'));
    const importing = instance.send('POST', `${MAIN}/imports`, { body: playersFile(5_000) });
    await until('the import to be accepted', () => instance.metric('playledger_queue_depth', { key }));

    expect(await instance.stop('SIGTERM')).toBe(0);
    expect((await importing).status).toBe(201);
    expect(await stream.text()).toMatch(/^retry: /);
    await instance.start();
    expect((await instance.ask('GET', MAIN)).players).toBe(players + 5_000);
  });

  it('stops in good order when it is `npm start` that gets the SIGTERM', async () => {
    if (instance.url) await instance.stop();
    const npm = start('npm', ['start', '--ignore-scripts'], { cwd: ROOT, env: { ...store.env, PORT: '0' } });
    await npm.shows('is serving at');
    npm.child.kill('SIGTERM');
    await until('the folder to be free', () => !isLocked(store.dataFolder), { pauseMs: 200 });
    expect(readdirSync(store.dataFolder)).not.toContain('service.json');
  });
});
