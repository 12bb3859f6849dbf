import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Making an embedded store takes seconds, so one with empty tables is made once, and copied for each test file. */
export default async function makeEmptyStore() {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const hash = createHash('sha256').update(dependencies['@electric-sql/pglite']);
  for (const name of readdirSync('dist/migrations').filter((name) => name.endsWith('.js')))
    hash.update(readFileSync(join('dist/migrations', name)));
  const path = resolve('node_modules/.cache', `empty-store-${hash.digest('hex').slice(0, 16)}`);
  process.env.EMPTY_STORE = path;
  if (existsSync(path)) return;

  const { Database } = await import('../../../dist/src/database/database.js');
  const dataFolder = `${path}.${process.pid}`;
  mkdirSync(dataFolder, { recursive: true });
  await (await Database.open({ dataFolder, poolSize: 1 }, [])).close();
  if (!existsSync(path)) renameSync(join(dataFolder, 'postgres'), path);
  rmSync(dataFolder, { recursive: true });
}
