import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import { lockFolder } from './folder-lock.js';

export interface EmbeddedStore {
  /** Makes node-postgres talk to it as to a server. */
  poolConfig: object;
  close(): Promise<void>;
}

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

const SETTINGS = ['wal_sync_method=fsync', 'shared_buffers=16MB'];

function syncPath(path: string): void {
  if (process.platform === 'win32') return; // Windows cannot open a folder, and journals its entries itself.
  const file = openSync(path, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** PGlite's file system has no fsync, so PostgreSQL's calls would do nothing. A test fails if this stops working. */
function makeFsyncReal(database: PGlite): void {
  const files = (database.Module as unknown as { NODEFS: NodeFileSystem }).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }) => {
    files.tryFSOperation(() => (nfd === undefined ? syncPath(files.realPath(node)) : fsyncSync(nfd)));
    return 0;
  };
}

function syncTree(path: string): void {
  for (const name of readdirSync(path, { recursive: true, encoding: 'utf8' })) syncPath(join(path, name));
  syncPath(path);
}

/** Made under another name and then renamed, so that a crash during the first start leaves no half-made store. */
async function create(folder: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  syncTree(draft);
  renameSync(draft, path);
  syncPath(folder);
}

export async function openEmbedded(folder: string, onLocked?: () => void): Promise<EmbeddedStore> {
  const unlock = await lockFolder(folder);
  try {
    onLocked?.();
    const path = join(folder, 'postgres');
    if (!existsSync(path)) await create(folder, path);
    const startParams = [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ];
    const database = await PGlite.create(path, { startParams });
    makeFsyncReal(database);
    // Recovery after a crash ran before syncing worked.
    syncTree(path);
    return { poolConfig: createPgConfig(database), close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
