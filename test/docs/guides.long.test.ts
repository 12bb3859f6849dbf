// The commands of webhooks.md and own-games.md are run by the tests of those features.
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import dilemma from '../../examples/dilemma.js';
import { ownGames } from '../../src/domain/games/own-games.js';
import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { TABLE_NAMES } from '../../src/formats/tables/names.js';
import { newFolder, PROGRAM, ROOT, start, textOf } from '../support/cli.js';
import { TestService } from '../support/service.js';
import { codeBlock, codeBlocks } from './code-blocks.js';

const service = new TestService({ PLAYLEDGER_ADMIN_KEY: '' });
service.games = BUILT_IN_GAMES.with(ownGames(dilemma, 'dilemma.js'));
beforeAll(() => service.start());
afterAll(() => service.remove());

const hasTools = ['bash', 'curl', 'jq', 'python3'].every(
  (tool) => spawnSync(tool, ['--version']).status === 0,
);

/** The guides need these tools, so their tests are skipped without them, except in CI. */
const itWithTools = hasTools || process.env.CI ? it : it.skip;

/** Runs a page's shell blocks as one script, and then ends what it left running. The service stands in for `npm start`. */
async function runPage(page: string, cwd = newFolder()) {
  const bin = join(cwd, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(PROGRAM, join(bin, 'playledger'));
  symlinkSync(service.store.dataFolder, join(cwd, 'playledger-data'));
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  const commands = codeBlocks(page, 'sh')
    .filter((code) => !code.startsWith('npm start'))
    .join('')
    .replaceAll('http://127.0.0.1:3000', service.url);
  const script = `PATH=$PWD/node_modules/.bin:$PATH; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n${commands}`;
  const env = { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: service.service.localKey };
  return { cwd, ...(await start('bash', ['-eo', 'pipefail', '-c', script], { cwd, env }).ended) };
}

/** Runs a guide, which must succeed and print each of its `text` blocks. */
async function follow(page: string, cwd?: string) {
  const outcome = await runPage(page, cwd);
  if (outcome.status !== 0) throw new Error(`${page} ended with ${outcome.status}:\n${outcome.stderr}`);
  for (const shown of codeBlocks(page, 'text')) expect(outcome.stdout + outcome.stderr).toContain(shown);
  return outcome;
}

itWithTools("runs the README's three uses", async () => {
  service.seedSource.nextSecrets('scissors');
  const { stdout } = await follow('README.md');
  expect(stdout).toContain('"result": "win"');
  expect(stdout).toContain('Ada King: the changes add up to 130 points.');
  expect(stdout).toContain('Proven:');
  expect(stdout).toContain('Ada King,1,1,0,0,130,1,');
});

itWithTools('takes a class from its roster to its marks', async () => {
  const { cwd } = await follow('docs/classroom.md');
  expect(textOf(cwd, 'links.csv').match(/#key=/g)).toHaveLength(4);
  expect(textOf(cwd, 'marks.csv')).toContain('"King, Ada",00417,120\n"Chen, Bo",00418,100\n');
});

itWithTools("runs a club's evening", async () => {
  const { cwd } = await follow('docs/tournaments.md');
  expect(textOf(cwd, 'blitz.trf')).toMatch(/^012 Friday blitz\r\n062 6\r\n/);
});

itWithTools('runs a bot contest from the roster to the gradebook', async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'roster.csv'), 'Name,Student number\nAda King,00417\n');
  const { stdout } = await follow('docs/contest.md', cwd);
  expect(stdout).toMatch(/Ada King: (win|loss|tie)/);
  expect(textOf(ROOT, 'examples/bot.py')).toContain(codeBlock('docs/contest.md', 'def play').split('\n')[1]);
  expect(stdout).toContain('final: round-robin of dilemma by scores, finished, with 4 players.');
  expect(stdout).toContain('tables: swiss of word-zap at tables of 4, finished, with 4 players.');
  expect(stdout).toContain('Ada King cooperated');
  expect(textOf(cwd, 'grades.csv')).toMatch(/^00417,Ada King,,[1-4],\d\d+,/m);
  expect(JSON.parse(textOf(cwd, 'bot.json')).receipt).toMatchObject({
    checkpoint: expect.stringContaining('playledger/contest/'),
  });
});

itWithTools('puts a leaderboard behind a game', async () => {
  const { stdout, stderr } = await follow('docs/arcade.md');
  expect(stderr).toBe('Created the league arcade.\n');
  expect(stdout.endsWith(codeBlocks('docs/arcade.md', 'text').at(-1)!)).toBe(true);
});

itWithTools('audits a league and settles a dispute', async () => {
  const { cwd, stdout } = await follow('docs/auditing.md');
  expect(stdout.match(/Proven: it is signed by the league's key/g)).toHaveLength(2);
  expect(stdout).toContain('Played with the wrong clock');
  expect(stdout).toContain('This would void 1 game.');
  expect(textOf(cwd, 'term.html')).toContain('Ada');
});

/** DuckDB is not among the tools that tests may need, so Python's SQLite runs the same SQL on the same file. */
const QUERY_GAMES = `
import csv, sqlite3, sys
heading, *rows = csv.reader(open('tables/games.csv', encoding='utf-8-sig'))
db = sqlite3.connect(':memory:')
db.execute(f"CREATE TABLE 'tables/games.csv' ({','.join(heading)})")
db.executemany(f"INSERT INTO 'tables/games.csv' VALUES ({','.join('?' * len(heading))})", rows)
for row in db.execute(sys.argv[1]): print('|', ' | '.join(map(str, row)), '|')`;

itWithTools('takes an analyst to weekly boards, a first query and "what if"', async () => {
  const page = 'docs/analysis.md';
  const { cwd } = await follow(page);
  expect(textOf(cwd, 'boards/start.csv')).toContain('Ada');
  expect(textOf(cwd, 'checked/games.csv')).toBe(textOf(cwd, 'tables/games.csv'));

  const text = textOf(ROOT, page);
  const query = await start('python3', ['-c', QUERY_GAMES, codeBlock(page, 'SELECT name')], { cwd }).ended;
  expect(text.replace(/ +/g, ' ')).toContain(`-- |\n${query.stdout}\n`);
  for (const name of TABLE_NAMES) {
    const [heading] = textOf(cwd, `tables/${name}.csv`).trimStart().split('\r');
    expect(text.replace(/\s+/g, ' ')).toContain(`: \`${heading.replaceAll(',', '`, `')}\`.`);
  }
});
