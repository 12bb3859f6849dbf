import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isLocked } from './database/folder-lock.js';

export const DEFAULT_DATA_FOLDER = './playledger-data';

export interface ServiceAddress {
  url: string;
  key: string;
}

const addressFile = (folder: string): string => join(folder, 'service.json');

export function adminKeyFile(folder: string): string {
  return join(folder, 'admin.key');
}

/** Tells commands on this machine how to reach the process that has the embedded store open. */
export function announceService(folder: string, address: ServiceAddress): void {
  writeFileAtomic.sync(addressFile(folder), JSON.stringify(address), { mode: 0o600 });
}

export function withdrawService(folder: string): void {
  rmSync(addressFile(folder), { force: true });
}

/** A crash leaves the address behind, so only the lock says whether anybody is there. */
export function serviceHolding(folder: string): ServiceAddress | 'starting' | undefined {
  if (!isLocked(folder)) return undefined;
  try {
    return JSON.parse(readFileSync(addressFile(folder), 'utf8')) as ServiceAddress;
  } catch {
    return 'starting';
  }
}

const publicUrlFile = (folder: string): string => join(folder, 'public-url');

/** Keeps the page's address for commands that open the store themselves, and must still print links to the page. */
export function savePublicUrl(folder: string, url: string): void {
  try {
    writeFileAtomic.sync(publicUrlFile(folder), `${url}\n`, { mode: 0o600 });
  } catch {
    // A service on a PostgreSQL server needs no data folder, so there may be none to write to.
  }
}

export function savedPublicUrl(folder: string): string | undefined {
  try {
    return readFileSync(publicUrlFile(folder), 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}
