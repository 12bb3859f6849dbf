import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandBus } from '@nestjs/cqrs';
import { type BackupOptions, Backups, type MovedLeague } from '../backups/backups.js';
import { type RestoredLeague, type RestoreOptions, Restores } from '../backups/restores.js';
import { Database } from '../database/database.js';
import type { EntityClass } from '../database/table.js';
import { HttpSettings } from '../http/http-settings.js';
import { CreateLeague } from '../leagues/leagues.commands.js';
import { Leagues } from '../leagues/leagues.js';
import type { GameSet } from '../rules/game-set.js';
import { Refusal } from '../rules/refusal.js';
import { OlderViews } from '../views/older-views.js';
import { AppModule, ENTITIES } from './app.module.js';
import { withdrawService } from './data-folder.js';
import { JsonLogger } from './logger.js';
import type { Settings } from './settings.js';

export function openDatabase(
  { databaseUrl, dataFolder, poolSize }: Settings,
  extras: EntityClass[] = [],
): Promise<Database> {
  // An address left by a crash must go before anybody can see the lock held and trust it.
  const onLocked = (): void => withdrawService(dataFolder);
  return Database.open({ databaseUrl, dataFolder, poolSize, onLocked }, [...ENTITIES, ...extras]);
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
  await app.get(OlderViews).refuseNewer();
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
      await app.get(OlderViews).refuseNewer();
      return await job(app);
    } finally {
      await app.close();
    }
  } finally {
    await database.close();
  }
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
