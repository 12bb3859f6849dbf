import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import dilemma from '../../examples/dilemma.js';
import { ownGames } from '../../src/domain/games/own-games.js';
import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { TABLE_NAMES } from '../../src/formats/tables/names.js';
import { verifyArchive } from '../../src/verifier/verify-archive.js';
import { newFolder, PROGRAM, ROOT, start, textOf } from '../support/cli.js';
import { checkArchive } from '../support/outside-checker.js';
import { TestService } from '../support/service.js';

const service = new TestService({ PLAYLEDGER_ADMIN_KEY: '' });
service.games = BUILT_IN_GAMES.with(ownGames(dilemma, 'dilemma.js'));
afterAll(() => service.remove());

function codeBlock(page: string, holding: string) {
  const blocks = [...textOf(ROOT, page).matchAll(/^```\w*\n(.*?)^```$/gms)].map(([, code]) => code);
  return blocks.find((code) => code.includes(holding))!;
}

const hasTools = ['bash', 'curl', 'jq', 'python3'].every(
  (tool) => spawnSync(tool, ['--version']).status === 0,
);

(hasTools || process.env.CI ? it : it.skip)(
  "runs the README's tour as written (needs curl and jq)",
  async () => {
    await service.start();
    service.seedSource.nextSecrets('scissors', '216');
    const cwd = newFolder();
    symlinkSync(service.store.dataFolder, join(cwd, 'playledger-data'));
    mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
    symlinkSync(PROGRAM, join(cwd, 'node_modules/.bin/playledger'));
    const tour = codeBlock('README.md', 'api()').replace('http://127.0.0.1:3000', service.url);

    const { status, stdout, stderr } = await start('bash', ['-eo', 'pipefail', '-c', tour], { cwd }).ended;

    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toContain('"result": "win"');
    expect(stdout).toContain('{"guess":"012","correct":1,"misplaced":1}');
    expect(stdout).toContain('| Ada King                        2  1  1  0   50.0%    120 |');
    expect(stdout).toContain('|\nLisa Smith\n16 13 2 1 105\nJohn Doe\n5 4 0 1 70\n{"reason":"opening"');
    expect(stdout).toContain('15 PointsChanged');
  },
);

/** Runs all of a page's shell blocks as one script, beside a running service, and then ends what it left running. */
async function runPage(page: string, prepare: (cwd: string) => void = () => undefined) {
  if (!service.service) await service.start();
  const cwd = newFolder();
  symlinkSync(service.store.dataFolder, join(cwd, 'playledger-data'));
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  symlinkSync(PROGRAM, join(cwd, 'playledger'));
  prepare(cwd);
  const blocks = [...textOf(ROOT, page).matchAll(/^```sh\n(.*?)^```$/gms)].map(([, code]) => code);
  const script = `PATH=$PWD:$PATH; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n${blocks.join('').replaceAll('http://127.0.0.1:3000', service.url)}`;
  const env = { PLAYLEDGER_URL: service.url, PLAYLEDGER_KEY: service.service.localKey };
  return { cwd, ...(await start('bash', ['-eo', 'pipefail', '-c', script], { cwd, env }).ended) };
}

(hasTools || process.env.CI ? it : it.skip)(
  'runs a contest from the roster to the gradebook, as its page has it',
  async () => {
    const { cwd, status, stdout, stderr } = await runPage('docs/contest.md', (folder) =>
      writeFileSync(join(folder, 'roster.csv'), 'Name,Student number\nAda King,00417\n'),
    );
    expect([status, stderr]).toEqual([0, expect.any(String)]);
    expect(stdout).toMatch(/Ada King: (win|loss|tie)/);
    expect(stdout).toContain(codeBlock('docs/contest.md', 'Rank  Score'));
    expect(textOf(ROOT, 'examples/bot.py')).toContain(
      codeBlock('docs/contest.md', 'def play').split('\n')[1],
    );
    expect(stdout).toContain('final: round-robin of dilemma by scores, finished, with 4 players.');
    expect(stdout).toContain('tables: swiss of word-zap at tables of 4, finished, with 4 players.');
    expect(stdout).toContain('Ada King cooperated');
    expect(textOf(cwd, 'grades.csv')).toMatch(/^00417,Ada King,,[1-4],\d\d+,/m);
    expect(JSON.parse(textOf(cwd, 'bot.json')).receipt).toMatchObject({
      checkpoint: expect.stringContaining('playledger/contest/'),
    });
  },
  120_000,
);

(hasTools || process.env.CI ? it : it.skip)(
  'puts a leaderboard behind a game, and prints what its page shows',
  async () => {
    const { status, stdout, stderr } = await runPage('docs/arcade.md');
    expect({ status, stderr }).toEqual({ status: 0, stderr: 'Created the league arcade.\n' });
    const shown = [...textOf(ROOT, 'docs/arcade.md').matchAll(/^```text\n(.*?)^```$/gms)].map(
      ([, text]) => text,
    );
    expect(shown).toHaveLength(5);
    for (const text of shown) expect(stdout).toContain(text);
    expect(stdout.endsWith(shown[4])).toBe(true);
  },
);

(hasTools || process.env.CI ? it : it.skip)(
  "runs a club's evening, and prints what its page shows",
  async () => {
    const { cwd, status, stdout, stderr } = await runPage('docs/tournaments.md');
    expect([status, stderr]).toEqual([0, expect.any(String)]);
    const shown = [...textOf(ROOT, 'docs/tournaments.md').matchAll(/^```text\n(Round .*?)^```$/gms)];
    expect(shown).toHaveLength(2);
    for (const [, text] of shown) expect(stdout).toContain(text);
    expect(textOf(cwd, 'blitz.trf')).toMatch(/^012 Friday blitz\r\n062 6\r\n/);
  },
  120_000,
);

/** DuckDB is not among the tools that tests may need, so Python's SQLite runs the same SQL on the same file. */
const QUERY_GAMES = `
import csv, sqlite3, sys
heading, *rows = csv.reader(open('tables/games.csv', encoding='utf-8-sig'))
db = sqlite3.connect(':memory:')
db.execute(f"CREATE TABLE 'tables/games.csv' ({','.join(heading)})")
db.executemany(f"INSERT INTO 'tables/games.csv' VALUES ({','.join('?' * len(heading))})", rows)
for row in db.execute(sys.argv[1]): print('|', ' | '.join(map(str, row)), '|')`;

(hasTools || process.env.CI ? it : it.skip)(
  'takes an analyst to weekly boards, a first query and "what if"',
  async () => {
    const page = 'docs/analysis.md';
    const { cwd, status, stdout, stderr } = await runPage(page);
    expect([status, stderr]).toEqual([0, expect.any(String)]);
    for (const shown of ['Wrote boards', 'This would void']) expect(stdout).toContain(codeBlock(page, shown));
    expect(textOf(cwd, 'boards/start.csv')).toContain('Ada');
    expect(textOf(cwd, 'checked/games.csv')).toBe(textOf(cwd, 'tables/games.csv'));

    const tidy = textOf(ROOT, page).replace(/ +/g, ' ');
    const query = await start('python3', ['-c', QUERY_GAMES, codeBlock(page, 'SELECT name')], { cwd }).ended;
    expect(tidy).toContain(`-- |\n${query.stdout}\n`);
    for (const name of TABLE_NAMES) {
      const [heading] = textOf(cwd, `tables/${name}.csv`).trimStart().split('\r');
      expect(tidy).toContain(`| \`${heading.replaceAll(',', '`, `')}\` |`);
    }
  },
  120_000,
);

it("verifies the format page's worked archive", async () => {
  const archive = codeBlock('docs/ledger-format.md', '"record":"header"');
  const path = join(newFolder(), 'worked.ndjson');
  writeFileSync(path, archive);

  const { report, board } = await verifyArchive(path, { wantBoard: true });

  expect(report).toMatchObject({ ok: true, events: 7, games: 1 });
  expect(board!.rows).toMatchObject([{ name: 'Ada', won: 1, points: 130 }]);
  expect(checkArchive(archive).problems).toEqual([]);
});

it('links only to pages and headings that exist', () => {
  const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
  const anchorsOf = (path: string) =>
    [...textOf(path).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...textOf(ROOT, page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)]
        .filter(([, file, anchor]) => {
          const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
          return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );

  expect(broken).toEqual([]);
});
