import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type * as Addon from 'fs-native-extensions';

const LOCK_FILE = 'lock';
/** `isLocked` takes the lock for an instant, and must not make an opener fail. */
const TRIES = 5;

export class StoreInUseError extends Error {
  override readonly name = 'StoreInUseError';

  constructor(folder: string) {
    super(`Another playledger has the data folder ${folder} open. Stop it first, or choose another folder.`);
  }
}

/** Loaded only when a folder is locked: it has no build for musl, and a server database needs no lock. */
function loadAddon(): typeof Addon {
  try {
    return createRequire(import.meta.url)('fs-native-extensions') as typeof Addon;
  } catch (cause) {
    throw new Error(
      'The embedded store cannot lock its folder on this system, as on Alpine and others with musl. ' +
        'Set DATABASE_URL to a PostgreSQL server, or use a system with glibc, such as Debian.',
      { cause },
    );
  }
}

function take(folder: string): number | undefined {
  const { tryLock } = loadAddon();
  const file = openSync(join(folder, LOCK_FILE), 'a+', 0o600);
  if (tryLock(file)) return file;
  closeSync(file);
  return undefined;
}

/** The operating system holds this lock for the process, so a crash cannot leave it stuck. */
export async function lockFolder(folder: string): Promise<() => void> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    const { code = 'unknown' } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot use ${folder} as the data folder (${code}). Choose another with --data.`, {
      cause,
    });
  }
  for (let tried = 0; tried < TRIES; tried++) {
    const file = take(folder);
    if (file !== undefined) return () => closeSync(file);
    await setTimeout(20);
  }
  throw new StoreInUseError(folder);
}

export function isLocked(folder: string): boolean {
  if (!existsSync(join(folder, LOCK_FILE))) return false;
  const file = take(folder);
  if (file !== undefined) closeSync(file);
  return file === undefined;
}
