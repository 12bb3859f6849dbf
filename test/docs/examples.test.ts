import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { verifyArchive } from '../../src/replay/verify-archive.js';
import { newFolder, PROGRAM, ROOT, start, textOf } from '../support/cli.js';
import { checkArchive } from '../support/outside-checker.js';
import { TestService } from '../support/service.js';

const service = new TestService({ PLAYLEDGER_ADMIN_KEY: '' });
afterAll(() => service.remove());

function codeBlock(page: string, holding: string) {
  const blocks = [...textOf(ROOT, page).matchAll(/^```\w*\n(.*?)^```$/gms)].map(([, code]) => code);
  return blocks.find((code) => code.includes(holding))!;
}

const hasTools = ['bash', 'curl', 'jq'].every((tool) => spawnSync(tool, ['--version']).status === 0);

(hasTools || process.env.CI ? it : it.skip)(
  "runs the README's tour as written (needs curl and jq)",
  async () => {
    await service.start();
    service.dealer.nextSecrets('scissors', '216');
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
