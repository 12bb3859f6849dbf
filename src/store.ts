import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandBus } from '@nestjs/cqrs';
import { AppModule, MODULES } from './app.module.js';
import type { Settings } from './config.js';
import { withdrawService } from './data-folder.js';
import { Database } from './database/database.js';
import type { GameSet } from './domain/games/game-set.js';
import { Refusal } from './domain/refusal.js';
import { Inventory } from './event-store/ownership.js';
import { OutdatedProjections } from './event-store/rebuild/outdated-projections.js';
import { HttpSettings } from './http/http-settings.js';
import { JsonLogger } from './http/logger.js';
import { ModuleCheck } from './modules/games/index.js';
import {
  type BackupOptions,
  Backups,
  type MovedLeague,
  type RestoredLeague,
  type RestoreOptions,
  Restores,
} from './modules/history/index.js';
import { CreateLeague, Leagues } from './modules/leagues/index.js';

export function openDatabase(
  { databaseUrl, dataFolder, poolSize }: Settings,
  modules = MODULES,
): Promise<Database> {
  // An address left by a crash must go before anybody can see the lock held and trust it.
  const onLocked = (): void => withdrawService(dataFolder);
  return Database.open({ databaseUrl, dataFolder, poolSize, onLocked }, new Inventory(modules).entities);
}

async function createMainLeague(app: INestApplicationContext): Promise<void> {
  if (await app.get(Leagues).find('main')) return;
  try {
    await app.get(CommandBus).execute(new CreateLeague({ league: 'main', actor: 'system' }));
  } catch (error) {
    const anotherInstanceDid = error instanceof Refusal && error.code === 'league-exists';
    if (!anotherInstanceDid) throw error;
  }
}

/** What follows the migrations at every start. */
export async function prepareStore(app: INestApplicationContext): Promise<void> {
  await app.get(OutdatedProjections).refuseNewer();
  await app.get(ModuleCheck).refuseChangedRules();
  await createMainLeague(app);
}

/** Opens the store for one job, with no HTTP and no deadlines. */
async function withStore<T>(
  settings: Settings,
  games: GameSet | undefined,
  job: (app: INestApplicationContext) => Promise<T>,
): Promise<T> {
  const database = await openDatabase(settings);
  try {
    const modules = AppModule.with({ database, games }, new HttpSettings('', 0, 0));
    const app = await NestFactory.createApplicationContext(modules, {
      logger: new JsonLogger('error'),
      abortOnError: false,
    });
    try {
      await app.get(OutdatedProjections).refuseNewer();
      return await job(app);
    } finally {
      await app.close();
    }
  } finally {
    await database.close();
  }
}

export function migrateStore(settings: Settings, games?: GameSet): Promise<void> {
  return withStore(settings, games, () => Promise.resolve());
}

export function backUp(
  settings: Settings,
  options: BackupOptions & { games?: GameSet },
): Promise<MovedLeague[]> {
  return withStore(settings, options.games, async (app) => {
    await createMainLeague(app);
    return app.get(Backups).backUp(options);
  });
}

export function restore(
  settings: Settings,
  path: string,
  options?: RestoreOptions,
): Promise<RestoredLeague[]> {
  return withStore(settings, options?.games, (app) => app.get(Restores).restore(path, options));
}
