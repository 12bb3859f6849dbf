import { closeSync, fsyncSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export function syncPath(path: string): void {
  const isFolder = statSync(path).isDirectory();
  // Windows cannot sync a folder, and journals its entries itself. It syncs a file only if that is open for writing.
  if (isFolder && process.platform === 'win32') return;
  const file = openSync(path, isFolder ? 'r' : 'r+');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export function syncTree(path: string): void {
  for (const name of readdirSync(path, { recursive: true, encoding: 'utf8' })) syncPath(join(path, name));
  syncPath(path);
}
