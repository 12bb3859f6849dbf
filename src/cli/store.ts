import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GameSet } from '../domain/games/game-set.js';
import type { Service, Settings } from '../server.js';
import { UsageError } from './failure.js';
import { gamesOf } from './games.js';
import { setting, type Target } from './target.js';
import { clearProgress, showProgress } from './terminal.js';

const LONGEST_WAIT_MS = 60_000;
const POLL_MS = 100;

type Server = typeof import('../server.js');
type ServerFlags = Parameters<Server['readSettings']>[1];

/** Loading the server takes a second or two, so only a command that must open the store does it. */
export async function loadServer(
  flags: ServerFlags & Pick<Target, 'games'>,
): Promise<Server & { settings: Settings; games: GameSet }> {
  const server = await import('../server.js');
  // After the server: once a game is loaded, every import passes through a hook on another thread.
  const games = await gamesOf(flags);
  try {
    return { ...server, games, settings: server.readSettings(process.env, flags) };
  } catch (error) {
    throw error instanceof server.SettingsError ? new UsageError(error.message) : error;
  }
}

/** The folder of the embedded store, if that is what the command acts on. */
async function dataFolderOf({ url, data }: Target): Promise<string | undefined> {
  if (data !== undefined) return resolve(data);
  if (url !== undefined || setting('DATABASE_URL') !== undefined) return undefined;
  return resolve(setting('PLAYLEDGER_DATA') ?? (await import('../data-folder.js')).DEFAULT_DATA_FOLDER);
}

/** The data folder in which a store would have to be made, if any. */
export async function missingStore(target: Target): Promise<string | undefined> {
  const folder = await dataFolderOf(target);
  if (folder === undefined || existsSync(join(folder, 'postgres'))) return undefined;
  const { serviceHolding } = await import('../data-folder.js');
  return serviceHolding(folder) ? undefined : folder;
}

export async function checkStoreExists(target: Target): Promise<void> {
  const folder = await missingStore(target);
  if (folder === undefined) return;
  throw new Error(`There is no store in ${folder}. Name its folder with --data, or a server with --url.`);
}

/** Whether another process has the embedded store open. */
export async function isStoreHeld(target: Target): Promise<boolean> {
  const folder = await dataFolderOf(target);
  const { serviceHolding } = await import('../data-folder.js');
  return folder !== undefined && serviceHolding(folder) !== undefined;
}

/** Reaches the store through the process that has it open, or else by serving it from this one. */
export class StoreAccess {
  private own?: Service;

  constructor(private readonly target: Target) {}

  async locate(): Promise<{ url: string; key: string }> {
    const folder = await dataFolderOf(this.target);
    const { serviceHolding } = await import('../data-folder.js');
    try {
      for (let waitedMs = 0; !this.own; waitedMs += POLL_MS) {
        const holder = folder === undefined ? undefined : serviceHolding(folder);
        if (typeof holder === 'object') return holder;
        if (waitedMs > LONGEST_WAIT_MS) {
          throw new Error(
            `Another process has ${folder ?? 'the store'} open. Try again once it has finished.`,
          );
        }
        showProgress(holder ? 'Waiting for the process that has the store open…' : 'Opening the store…');
        if (holder || !(await this.open())) await sleep(POLL_MS);
      }
    } finally {
      clearProgress();
    }
    return { url: this.own.url, key: this.own.localKey };
  }

  async close(): Promise<void> {
    await this.own?.close();
  }

  private async open(): Promise<boolean> {
    const { startService, StoreInUseError, settings, games } = await loadServer(this.target);
    try {
      this.own = await startService(settings, { forCommand: true, games });
      return true;
    } catch (error) {
      if (error instanceof StoreInUseError) return false;
      throw error;
    }
  }
}
