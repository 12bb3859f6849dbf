import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandBus } from '@nestjs/cqrs';
import { type BackupOptions, Backups, type MovedLeague } from '../audit/backups.js';
import { OlderViews } from '../audit/older-views.js';
import { type RestoredLeague, type RestoreOptions, Restores } from '../audit/restores.js';
import { Database } from '../database/database.js';
import { HttpSettings } from '../http/http-settings.js';
import { CreateLeague } from '../leagues/leagues.commands.js';
import { Leagues } from '../leagues/leagues.js';
import { Refusal } from '../rules/refusal.js';
import { AppModule, ENTITIES } from './app.module.js';
import { withdrawService } from './data-folder.js';
import { JsonLogger } from './logger.js';
import type { Settings } from './settings.js';

export function openDatabase({ databaseUrl, dataFolder, poolSize }: Settings): Promise<Database> {
  // An address left by a crash must go before anybody can see the lock held and trust it.
  const onLocked = (): void => withdrawService(dataFolder);
  return Database.open({ databaseUrl, dataFolder, poolSize, onLocked }, ENTITIES);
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
  await app.get(OlderViews).atStart();
  await createMainLeague(app);
}

/** Opens the store for one job, with no HTTP and no deadlines. */
async function withStore<T>(
  settings: Settings,
  job: (app: INestApplicationContext) => Promise<T>,
): Promise<T> {
  const database = await openDatabase(settings);
  try {
    const modules = AppModule.with({ database }, new HttpSettings('', 0, 0));
    const app = await NestFactory.createApplicationContext(modules, {
      logger: new JsonLogger('error'),
      abortOnError: false,
    });
    try {
      await app.get(OlderViews).atStart();
      return await job(app);
    } finally {
      await app.close();
    }
  } finally {
    await database.close();
  }
}

export function backUp(settings: Settings, options: BackupOptions): Promise<MovedLeague[]> {
  return withStore(settings, async (app) => {
    await createMainLeague(app);
    return app.get(Backups).backUp(options);
  });
}

export function restore(
  settings: Settings,
  path: string,
  options?: RestoreOptions,
): Promise<RestoredLeague[]> {
  return withStore(settings, (app) => app.get(Restores).restore(path, options));
}
