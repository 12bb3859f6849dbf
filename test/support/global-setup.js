import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Making an embedded store takes seconds, so an empty one is made once, and copied for each test file. */
export default async function makeEmptyStore() {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const path = resolve('node_modules/.cache', `empty-store-${dependencies['@electric-sql/pglite']}`);
  process.env.EMPTY_STORE = path;
  if (existsSync(path)) return;

  const { PGlite } = await import('@electric-sql/pglite');
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  await (await PGlite.create(draft)).close();
  renameSync(draft, path);
}
