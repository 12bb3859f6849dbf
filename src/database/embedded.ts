import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import { makeEmptyStore } from './empty-store.js';
import { POSTGRES_MAJOR, startEngine } from './engine.js';
import { lockFolder } from './folder-lock.js';
import { syncPath, syncTree } from './sync.js';

export interface EmbeddedStore {
  /** PostgreSQL's own folder. */
  path: string;
  /** Makes node-postgres talk to it as to a server. */
  poolConfig: object;
  /** Aborted, with the reason, if the engine crashes. Only a new start recovers it. */
  crash: AbortSignal;
  close(): Promise<void>;
}

const OUT_OF_MEMORY = /WebAssembly\.(Memory|Instance)|out of memory|allocat|\bOOM\b/i;

function adviceFor(cause: unknown): string {
  return OUT_OF_MEMORY.test(String(cause))
    ? 'There is not enough memory. Free some, lift any limit on address space (ulimit -v), or set DATABASE_URL.'
    : 'It needs 50 MiB of free space.';
}

/** Made under another name and then renamed, so that a crash during the first start leaves no half-made store. */
async function create(folder: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  rmSync(draft, { recursive: true, force: true });
  try {
    await makeEmptyStore(draft);
  } catch (cause) {
    rmSync(draft, { recursive: true, force: true });
    throw new Error(`Cannot make a store in ${folder}. ${adviceFor(cause)}`, { cause });
  }
  syncTree(draft);
  renameSync(draft, path);
  syncPath(folder);
}

function checkMajor(folder: string, path: string): void {
  const file = join(path, 'PG_VERSION');
  if (!existsSync(file)) return;
  const major = readFileSync(file, 'utf8').trim();
  if (major === POSTGRES_MAJOR) return;
  throw new Error(
    `The store in ${folder} was made by PostgreSQL ${major}, and this playledger has PostgreSQL ${POSTGRES_MAJOR}. ` +
      'Run "playledger backup --output FILE" with the release that made it, ' +
      'then "playledger restore FILE --data NEW-FOLDER" with this one. The store is unchanged.',
  );
}

/**
 * Ending PGlite's connection removes its listeners. After a crash, each message still queued on it fails with an
 * 'error' event, which would end the process if nobody listened. `crash` already carries the reason.
 */
function poolConfigFor(engine: PGlite): object {
  const config = createPgConfig(engine);
  const { connection } = config;
  const end = connection.end.bind(connection);
  connection.end = () => {
    end();
    connection.on('error', () => undefined);
  };
  return config;
}

export async function openEmbedded(folder: string, onLocked?: () => void): Promise<EmbeddedStore> {
  const unlock = await lockFolder(folder);
  try {
    onLocked?.();
    const path = join(folder, 'postgres');
    if (!existsSync(path)) await create(folder, path);
    checkMajor(folder, path);
    const crash = new AbortController();
    const engine = await startEngine(path, (error) => crash.abort(error)).catch((cause: unknown) => {
      throw OUT_OF_MEMORY.test(String(cause))
        ? new Error(`Cannot open the store in ${folder}. ${adviceFor(cause)}`, { cause })
        : cause;
    });
    return {
      path,
      poolConfig: poolConfigFor(engine),
      crash: crash.signal,
      close: () => (crash.signal.aborted ? Promise.resolve() : engine.close()).finally(unlock),
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
