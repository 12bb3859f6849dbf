import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from '@jest/globals';
import { postgresPrograms, startPostgres } from '../../scripts/postgres.js';
import { readSettings, startService } from '../../src/server.js';
import { Instance, killInstances } from '../faults/instance.js';
import { newFolder, playledger, PROGRAM, ROOT, start } from '../support/cli.js';
import { describeWith } from '../support/programs.js';

const itIf = (can: unknown) => (can ? it : it.skip);
const works = (program: string, ...args: string[]) => spawnSync(program, [...args, 'true']).status === 0;
const built = (path: string) => JSON.stringify(pathToFileURL(join(ROOT, 'dist/src', path)));
const script = (source: string) => [process.execPath, '--input-type=module', '-e', source];

const AS_PROCESS_1 = ['--map-root-user', '--pid', '--fork', '--kill-child'];
const noAddons = encodeURIComponent('process.dlopen = () => { throw new Error("No glibc."); };');
const ON_MUSL = { NODE_OPTIONS: `--import=data:text/javascript,${noAddons}` };

describeWith(process.platform === 'linux')('other hosts', () => {
  afterAll(killInstances);

  itIf(postgresPrograms())('one that cannot load the addon serves a server database', async () => {
    const postgres = await startPostgres();
    try {
      const instance = await new Instance({ ...ON_MUSL, DATABASE_URL: postgres.url }).start();
      expect(await instance.ask('GET', '/health')).toEqual({ status: 'ok' });
      await instance.stop();
    } finally {
      await postgres.remove();
    }
  });

  it('one that cannot load the addon is told why it has no embedded store', async () => {
    expect(await playledger(['serve'], { env: { ...ON_MUSL, PORT: '0' } })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^playledger: The embedded store .*Alpine.*Set DATABASE_URL/),
    });
  });

  it('one with too little memory is told so, and keeps no half-made store', async () => {
    const folder = newFolder();
    const args = ['--wasm-max-mem-pages=100', PROGRAM, 'serve', '--port', '0', '--data', folder];
    expect(await start(process.execPath, args).ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^playledger: .*not enough memory/s),
    });
    expect(readdirSync(folder)).not.toContain('postgres.new');
  });

  it("a folder of another PostgreSQL's is told the way out", async () => {
    const folder = newFolder();
    mkdirSync(join(folder, 'postgres'));
    writeFileSync(join(folder, 'postgres/PG_VERSION'), '17\n');
    await expect(startService(readSettings({ PLAYLEDGER_DATA: folder }))).rejects.toThrow(
      /made by PostgreSQL 17.*backup --output.*restore/,
    );
    expect(readdirSync(join(folder, 'postgres'))).toEqual(['PG_VERSION']);
  });

  itIf(works('strace'))('Windows syncs each file, open for writing, and no folder', async () => {
    const folder = newFolder();
    mkdirSync(join(folder, 'base'));
    writeFileSync(join(folder, 'base/1'), '');
    const sync = script(`const { syncTree } = await import(${built('database/sync.js')});
      Object.defineProperty(process, 'platform', { value: 'win32' });
      syncTree('.');`);
    const { stderr } = await start('strace', ['-y', '-e', 'trace=openat,fsync', ...sync], { cwd: folder })
      .ended;
    expect(stderr).toContain('"base/1", O_RDWR');
    expect(stderr.match(/(?<=^fsync\(\d+<).*(?=>)/gm)).toEqual([join(folder, 'base/1')]);
  });

  itIf(works('unshare', ...AS_PROCESS_1))('a second signal ends process 1', async () => {
    const stubborn = script(`(await import(${built('cli/signals.js')})).stopRequests();
      console.log(process.pid);
      let sent = 0;
      setInterval(() => (sent++ < 20 ? process.kill(process.pid, 'SIGTERM') : process.exit(0)), 200);`);
    expect(await start('unshare', [...AS_PROCESS_1, ...stubborn]).ended).toMatchObject({
      stdout: '1\n',
      status: 143,
    });
  });
});
