import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { canLendTerminal, fixture, folderWith, launch, launchOnTerminal, newFolder } from '../support/cli.js';
import { playledger, textOf, WITHOUT_SERVER } from '../support/cli.js';
import { createStore, type TestStore } from '../support/service.js';

const BOARD = textOf(fixture('inputs/expected/clean.txt'));
const backup = join(newFolder(), 'leagues.backup');
let store: TestStore;
let other: TestStore;

beforeAll(async () => {
  [store, other] = await Promise.all([createStore('embedded'), createStore()]);
});
afterAll(() => Promise.all([store.remove(), other.remove()]));

async function takePort() {
  const holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  return { holder, port: String((holder.address() as AddressInfo).port) };
}

// Opening a store takes seconds, so these tests follow one store through its life, in order.
describe('one data folder', () => {
  it('is served, found by commands and refused to a second server, until SIGTERM', async () => {
    const { env, dataFolder } = store;
    const serve = launch(['serve', '--port', '0', '--data', dataFolder]);
    const greeting = await serve.shows('admin.key\n');
    const [url] = /http:\S+/.exec(greeting)!;
    expect((await fetch(`${url}/health`)).status).toBe(200);

    const found = await playledger(['import', fixture('inputs/clean.txt')], {
      env: { ...env, ...WITHOUT_SERVER },
    });
    expect(found).toMatchObject({ status: 0, stderr: '' });
    const key = textOf(dataFolder, 'admin.key').trim();
    expect((await playledger(['export'], { env: { PLAYLEDGER_URL: url, PLAYLEDGER_KEY: key } })).stdout).toBe(
      BOARD,
    );

    const cwd = newFolder();
    const [rival, saved] = await Promise.all([
      playledger(['serve', '--port', '0'], { env, cwd }),
      playledger(['backup', '--all', '--output', 'live'], { env: { ...env, ...WITHOUT_SERVER }, cwd }),
    ]);
    expect(rival).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^playledger: Another playledger has .*\n$/),
    });
    expect(saved).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Backed up main at 4:/),
      stderr: '',
    });
    expect(readdirSync(cwd)).toEqual(['live']);

    serve.child.kill('SIGTERM');
    const { status, stdout, stderr } = await serve.ended;
    expect(status).toBe(0);
    expect(stdout + stderr).not.toContain(key);
    expect(existsSync(join(dataFolder, 'service.json'))).toBe(false);
  });

  it('is shared by two consoles, and outlives the killing of the one that opened it', async () => {
    const options = { env: store.env, cwd: folderWith('clean.txt') };
    const first = launch(['play', '--league', 'club'], options);
    await first.shows('quit]: ');
    const second = launch(['play', '--league', 'club'], options);
    second.type('add', 'Ada');
    await second.shows('Successfully added player Ada.');

    first.child.kill('SIGKILL');
    await first.ended;
    second.type('remove', 'John Doe', 'quit');
    expect((await second.ended).status).toBe(0);
    expect(textOf(options.cwd, 'output.txt')).toBe(
      'Lisa Smith\n16 13 2 1 105\nAda\n0 0 0 0 100\nAndrew Whittaker\n7 0 7 0 55\n',
    );
  });

  it('is backed up for its owner alone, and restored into another store, once', async () => {
    const saved = await playledger(['backup', '--all', '--output', backup], { env: store.env });
    expect(saved.stdout).toMatch(/^(Backed up (main|club) at \d+:[0-9a-f]{64}\n){2}$/);
    expect(statSync(backup).mode & 0o777).toBe(0o600);

    const restored = await playledger(['restore', backup], { env: other.env });
    expect(restored).toMatchObject({ status: 0, stdout: saved.stdout.replaceAll('Backed up', 'Restored') });
    const [again, exported] = [
      await playledger(['restore', backup], { env: other.env }),
      await playledger(['export'], { env: other.env }),
    ];
    expect(again).toMatchObject({ status: 1, stderr: expect.stringMatching(/^playledger: .*players.*\n$/) });
    expect(exported).toMatchObject({ status: 0, stdout: BOARD, stderr: '' });
  });
});

describe('serve', () => {
  (canLendTerminal ? it : it.skip)('shows a terminal the sign-in link, and ends on Ctrl-C', async () => {
    const serve = launchOnTerminal(['serve', '--port', '0'], { env: other.env });
    await serve.shows('Sign in as the organiser: ');
    const [url, key] = (await serve.shows('\r\n')).trim().split('/#key=');
    const me = await fetch(`${url}/v1/me`, { headers: { authorization: `Bearer ${key}` } });
    expect(await me.json()).toMatchObject({ role: 'admin' });
    serve.child.stdin.write('\u0003');
    expect((await serve.ended).status).toBe(0);
  });

  it('says that its port is taken, and what to do', async () => {
    const { holder, port } = await takePort();
    const run = await playledger(['serve', '--port', port], { env: other.env });
    holder.close();
    expect(run).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(`(^|\n)playledger: Cannot listen on .*${port}.*--port.*\n$`),
    });
  });

  it('says in one line that the database does not answer, without its password', async () => {
    const { holder, port } = await takePort();
    holder.on('connection', (socket) => socket.destroy());
    const run = await playledger(['serve', '--port', '0'], {
      env: { DATABASE_URL: `postgres://me:hush@127.0.0.1:${port}/games` },
    });
    holder.close();
    expect(run).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^playledger: .*DATABASE_URL.*\n$/),
    });
    expect(run.stderr).not.toContain('hush');
  });
});

it('restore makes no data folder for a file that is missing', async () => {
  const cwd = newFolder();
  const run = await playledger(['restore', 'missing'], { cwd });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('Cannot read missing') });
  expect(readdirSync(cwd)).toEqual([]);
});
