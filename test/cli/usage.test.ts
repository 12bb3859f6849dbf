import { readdirSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { inert, inertLines } from '../../src/cli/terminal.js';
import { asModule, newFolder, playledger, ROOT, textOf, WITHOUT_SERVER } from '../support/cli.js';

const COMMANDS =
  'serve play zap check-game import export gradebook snapshot schedule sync tables void webhook history archive verify audit rebuild backup restore'.split(
    ' ',
  );

it('--version and --help load no server, where serve does', async () => {
  const hook = asModule(`export function load(url, context, next) {
    if (/node_modules\\/(@nestjs|typeorm|pg|fastify|@electric-sql)\\//.test(url)) throw new Error('Loaded the server');
    return next(url, context);
  }`);
  const env = {
    NODE_OPTIONS: `--import=${asModule(`import { register } from 'node:module'; register("${hook}");`)}`,
  };
  const { version } = JSON.parse(textOf(ROOT, 'package.json'));
  expect(await playledger(['--version'], { env })).toMatchObject({ status: 0, stdout: `${version}\n` });
  const { stdout } = await playledger(['--help'], { env });
  for (const command of COMMANDS) expect(stdout).toContain(`\n  ${command} `);
  expect((await playledger(['serve', '--help'], { env })).stdout).toContain(
    'Examples:\n  playledger serve\n',
  );
  expect((await playledger(['serve', '--port', '0'], { env })).stderr).toContain('Loaded the server');
});

it.each([
  ['', 'Usage: playledger'],
  ['exprot', 'Did you mean export?'],
  ['export --format xml', 'players.txt, table, csv, json'],
  ['export --league Year9', 'a-z, 0-9 and -'],
  ['export --url 127.0.0.1:0', 'an address such as'],
  ['export --url http://127.0.0.1:0 --data here', 'not both'],
  ['import', "argument 'file'"],
  ['zap --bid 1.5', 'A bid is a whole number'],
  ['zap --bid 5 --dictionary none', 'needs real words'],
  ['play --fresh --league main', 'not both'],
  ['verify a.ndjson --receipt 12', 'A receipt is a position'],
  ['backup', '--output'],
  ['tables', '--output'],
  ['void --player Bo --player Cy --note x', '--player takes one value'],
  ['restore b --url http://127.0.0.1:0', 'opens the store itself'],
  ['restore b --league Other --league main', 'not "Other"'],
  ['serve --port 70000', 'PORT (--port) must be'],
  ['\u001b[2J', '\\u001b[2J'],
])('"playledger %s" is wrong usage', async (line, cause) => {
  const run = await playledger(line.split(' ').filter(Boolean));
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

it.each(['export', 'history', 'archive', 'audit', 'rebuild', 'backup --output b', 'export --data .'])(
  '%s makes no store by surprise',
  async (line) => {
    const cwd = newFolder();
    const run = await playledger(line.split(' '), { cwd });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('There is no store in') });
    expect(readdirSync(cwd)).toEqual([]);
  },
);

it('shows control characters as escapes, which leave JSON meaning the same', () => {
  expect(inert('Zoë\n\u001b]0;x\u0007\u009b\u202e')).toBe('Zoë\\u000a\\u001b]0;x\\u0007\\u009b\\u202e');
  expect(inertLines('a\r\nb\rc\n')).toBe('a\r\nb\\u000dc\n');
  expect(JSON.parse(inertLines(JSON.stringify('\u009b\u2028')))).toBe('\u009b\u2028');
});

it('migrate loads the server, and so fails where the other tests forbid that', async () => {
  const { status, stderr } = await playledger(['migrate'], { env: WITHOUT_SERVER });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Loaded the server')]);
});
