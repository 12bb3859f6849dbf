import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe } from '@jest/globals';
import { ON_SERVER } from './store.js';

export function findProgram(name: string) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** For tests that bring their own store. DATABASE_URL would change nothing in them, so that run leaves them out. */
export function describeWith(...needs: unknown[]) {
  return !ON_SERVER && needs.every(Boolean) ? describe : describe.skip;
}
