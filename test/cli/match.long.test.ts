import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { launch, newFolder, playledger, ROOT, textOf } from '../support/cli.js';

const DUEL = ['--kind', 'rock-paper-scissors-duel', '--terms', '{"throws": 1}'];
const PYTHON_BOT = `python3 '${join(ROOT, 'examples/bot.py')}'`;

/** Makes one request and no move. It ignores SIGTERM, and so do its two children, of which one has its own group. */
const STALLER = `
import { spawn } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
const stubborn = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 120_000)';
eval(stubborn);
const children = [false, true].map((detached) => spawn(process.execPath, ['-e', stubborn], { detached }));
console.log('thinking \\u001b[2J', process.env.PLAYLEDGER_ADMIN_KEY);
const { PLAYLEDGER_URL: url, PLAYLEDGER_KEY: key } = process.env;
await fetch(url + '/v1/leagues/main/turns?wait=25', { headers: { authorization: 'Bearer ' + key } });
writeFileSync('pids.new', [process, ...children].map(({ pid }) => pid).join());
renameSync('pids.new', 'pids');
`;

function startMatch(...args: string[]) {
  const [cwd, tmp] = [newFolder(), newFolder()];
  writeFileSync(join(cwd, 'staller.mjs'), STALLER);
  const env = { TMPDIR: tmp, PLAYLEDGER_ADMIN_KEY: 'the-callers-own' };
  const living = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', textOf(cwd, 'pids')], { encoding: 'utf8' }).stdout.match(
      /^\s*[^Z\s]/gm,
    ) ?? [];
  return { ...launch(['match', ...args], { cwd, env }), tmp, living };
}

it('waits for a crashed bot once and for a stalled one thrice, and keeps a store that passes its audit', async () => {
  const crasher = 'echo oops >&2; exit 3';
  const flags = ['--count', '8', '--turn-seconds', '1', '--json', '--keep', 'kept'];
  const { cwd, tmp, ended, living } = startMatch(
    ...DUEL,
    ...flags,
    PYTHON_BOT,
    crasher,
    'node staller.mjs',
    'builtin:1',
  );

  const { status, stdout, stderr } = await ended;

  expect(status).toBe(0);
  expect(stderr).toContain(`${crasher}: It exited with status 3. It lost 1 game on time.`);
  expect(stderr).toContain('  | oops\nnode staller.mjs: It lost 3 games on time.');
  expect(stderr).toContain('  | thinking \\u001b[2J undefined\n');
  const { standings } = JSON.parse(stdout);
  expect(
    standings
      .slice(2)
      .map(({ name }) => name)
      .sort(),
  ).toEqual([crasher, 'node staller.mjs']);
  expect(standings[0].score + standings[1].score).toBe(40);
  expect([living(), readdirSync(tmp), readdirSync(cwd)]).toEqual([[], [], ['kept', 'pids', 'staller.mjs']]);
  expect(await playledger(['audit', '--data', 'kept'], { cwd })).toMatchObject({ status: 0 });
}, 180_000);

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  'leaves no process or folder after %s',
  async (signal) => {
    const { child, cwd, tmp, ended, living } = startMatch(
      ...DUEL,
      '--turn-seconds',
      '60',
      'node staller.mjs',
      'builtin:2',
    );
    while (!existsSync(join(cwd, 'pids')) && child.exitCode === null) await sleep(50);
    expect([living().length, readdirSync(tmp).length]).toEqual([3, 1]);

    child.kill(signal);

    expect(await ended).toMatchObject({ status: 1, stdout: expect.stringContaining('cancelled') });
    expect([living(), readdirSync(tmp)]).toEqual([[], []]);
  },
  120_000,
);

it('plays tables of four, and leaves nothing when its reader has gone', async () => {
  const bots = [PYTHON_BOT, 'builtin:1', 'builtin:2', 'builtin:2'];
  const { child, tmp, ended } = startMatch(
    '--kind',
    'word-zap',
    '--seats',
    '4',
    '--count',
    '1',
    '--turn-seconds',
    '30',
    ...bots,
  );
  child.stdout.destroy();

  expect(await ended).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(tmp)).toEqual([]);
}, 120_000);

it.each([
  [['builtin:1'], 'at least 2 bots'],
  [['builtin:1', 'builtin:4'], 'builtin:1, builtin:2 and builtin:3'],
  [['builtin:1', 'builtin:2', '--count', '1001'], 'at most 1000 games'],
  [['builtin:1', 'builtin:2', '--kind', 'code-break'], 'Choose a --kind from'],
  [['builtin:1', 'builtin:2', '--keep', '.'], 'new or empty folder'],
  [
    ['builtin:1', 'builtin:2', '--kind', 'word-zap', '--terms', '{"no": 1}', '--keep', 'kept'],
    'playledger: ',
  ],
])(
  'refuses %j, and leaves the folders as they were',
  async (args, cause) => {
    const { cwd, tmp, ended } = startMatch(...args);

    expect(await ended).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
    expect([readdirSync(tmp), readdirSync(cwd)]).toEqual([[], ['staller.mjs']]);
  },
  120_000,
);
