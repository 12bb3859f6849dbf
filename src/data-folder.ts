import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isLocked } from '../database/folder-lock.js';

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
