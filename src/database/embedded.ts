import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import { startEngine, syncPath } from './engine.js';
import { lockFolder } from './folder-lock.js';

export interface EmbeddedStore {
  /** Makes node-postgres talk to it as to a server. */
  poolConfig: object;
  /** Aborted, with the reason, if the engine crashes. Only a new start recovers it. */
  crash: AbortSignal;
  close(): Promise<void>;
}

function syncTree(path: string): void {
  for (const name of readdirSync(path, { recursive: true, encoding: 'utf8' })) syncPath(join(path, name));
  syncPath(path);
}

/** Made under another name and then renamed, so that a crash during the first start leaves no half-made store. */
async function create(folder: string, path: string): Promise<void> {
  const draft = `${path}.new`;
  rmSync(draft, { recursive: true, force: true });
  try {
    await (await PGlite.create(draft)).close();
  } catch (cause) {
    rmSync(draft, { recursive: true, force: true });
    throw new Error(`Cannot make a store in ${folder}. It needs 50 MiB of free space.`, { cause });
  }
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
    const crash = new AbortController();
    const engine = await startEngine(path, (error) => crash.abort(error));
    return {
      poolConfig: createPgConfig(engine),
      crash: crash.signal,
      close: () => (crash.signal.aborted ? Promise.resolve() : engine.close()).finally(unlock),
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
