import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { ROOT, textOf } from '../support/cli.js';

const proseOf = (path: string) => textOf(path).replace(/^```.*?^```$/gms, '');

const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('links only to files and headings that exist', () => {
  const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const pages = ['README.md', 'CHANGELOG.md', ...docs.map((name) => `docs/${name}`)];

  const broken = pages.flatMap((page) =>
    [...proseOf(join(ROOT, page)).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
        return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );

  expect(broken).toEqual([]);
});
