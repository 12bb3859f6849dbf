import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { Playledger } from '../../src/client/index.js';
import { launch, newFolder, playledger, ROOT, textOf, WITHOUT_SERVER } from '../support/cli.js';
import { ADMIN_KEY, createStore } from '../support/service.js';

const PAGE = textOf(ROOT, 'docs/own-games.md');
const TWELVE = /^```js\n(.*?)^```$/ms.exec(PAGE)![1];
const [CHECK, SERVE] = [...PAGE.matchAll(/^playledger (.*)$/gm)].map(([, line]) => line.split(' '));

/** A folder with no node_modules or package.json, unless `files` has one. */
function folderOf(files: Record<string, string>) {
  const cwd = newFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  copyFileSync(join(ROOT, 'examples/connect-four.js'), join(cwd, 'connect-four.js'));
  return cwd;
}

describe('check-game', () => {
  it("passes the manual's game as written, and loads no server", async () => {
    const run = await playledger(CHECK, { cwd: folderOf({ 'twelve.js': TWELVE }), env: WITHOUT_SERVER });
    expect(run).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/^OK: twelve .* 100 random games/),
    });
  });

  it('passes the example, also in a CommonJS project', async () => {
    const cwd = folderOf({ 'package.json': '{"type": "commonjs"}' });
    const run = await playledger(['check-game', 'connect-four.js', '--plays', '5'], { cwd });
    expect(run).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^OK: connect-four /) });
  });

  it('names the line of a fault, and the moves that led to it', async () => {
    const line = TWELVE.split('\n').findIndex((text) => text.includes('outcome.die')) + 1;
    const cwd = folderOf({ 'twelve.js': TWELVE.replace('outcome.die', 'Math.random()') });
    const { status, stdout } = await playledger(CHECK, { cwd });
    expect(status).toBe(1);
    expect(stdout).toContain('FAILED: twelve (rules 1) [not-repeatable]\n  It uses Math.random');
    expect(stdout).toContain(`At twelve.js:${line}.`);
    expect(stdout).toMatch(/seat \d: {"roll":true}/);
  });
});

it.each([
  ['is missing', 'other.js', '', 'Cannot load the game in other.js: there is no such file.'],
  ['has a syntax error', 'bad.js', 'export default {', 'Cannot load the game in bad.js: SyntaxError'],
  ['throws', 'bad.js', '\nthrow new Error("Oops");', 'Cannot load the game in bad.js:2: Error: Oops'],
  [
    'exports no game',
    'bad.js',
    'export const game = 1;',
    'Cannot use the game in bad.js: its default export',
  ],
  [
    'repeats a game',
    'bad.js',
    "export { default } from './twelve.js';",
    'bad.js: Version 1 of twelve is defined twice',
  ],
])('refuses to start with a module that %s', async (_, file, text, why) => {
  const cwd = folderOf({ 'twelve.js': TWELVE, 'bad.js': text });
  const run = await playledger([...SERVE, '--games', file, '--port', '0'], { cwd });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(why) });
  expect(readdirSync(cwd)).not.toContain('playledger-data');
});

it("serves the manual's game as written, whose history then needs the module to pass", async () => {
  const cwd = folderOf({ 'twelve.js': TWELVE });
  const store = await createStore();
  const env = { ...store.env, PLAYLEDGER_ADMIN_KEY: ADMIN_KEY, PORT: '0' };
  const run = (line: string, more = {}) => playledger(line.split(' '), { cwd, env: { ...env, ...more } });
  const serving = launch(SERVE, { cwd, env });
  try {
    const url = /http:\S+/.exec(await serving.shows('The admin key'))![0];
    const league = new Playledger({ url, key: ADMIN_KEY, retries: 0 }).league('main');
    const [ada, bob] = [await league.addPlayer('Ada'), await league.addPlayer('Bob')];
    const { id } = await league.placeBid({ kind: 'twelve', playerId: ada.id, bid: 10, seats: 2 });
    await league.joinGame(id, bob.id);
    const { view, moves } = await league.makeMove(id, { roll: true }, { playerId: ada.id });
    expect(view).toEqual([[expect.any(Number), moves[0].outcome.die], ['?']]);
    for (const { id: playerId } of [ada, bob]) await league.makeMove(id, { stand: true }, { playerId });
    writeFileSync(join(cwd, 'main.ndjson'), await (await league.archive()).text());

    const both = { PLAYLEDGER_GAMES: ['connect-four.js', 'twelve.js', './twelve.js'].join(delimiter) };
    expect((await run('verify main.ndjson', { ...both, ...WITHOUT_SERVER })).stdout).toContain(
      'every draw, move, bid',
    );
    expect(await run('verify main.ndjson --games connect-four.js', both)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^FAILED: .*1 game of twelve \(rules 1\)/),
    });
    expect(await run('verify main.ndjson --allow-unchecked')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Not proven: the draws, moves and results of 1 game of twelve'),
    });
  } finally {
    serving.child.kill();
    await serving.ended;
  }

  try {
    expect((await run('history --games twelve.js')).stdout).toMatch(/Ada rolled a [1-6]\..*\n.*Ada stood\./);
    expect(await run('audit')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('--allow-unchecked'),
    });
  } finally {
    await store.remove();
  }
}, 240_000);
