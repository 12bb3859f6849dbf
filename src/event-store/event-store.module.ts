import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { Database } from '../database/database.js';
import { repositoriesOf } from '../database/repositories.js';
import { GameSet } from '../domain/games/game-set.js';
import { CheckpointSigner } from './checkpoint-signer.js';
import { Deletions } from './deletions.js';
import { Directory } from './directory.js';
import { Erasures } from './erasures.js';
import { GameFolds } from './games/game-folds.js';
import { GamePacer } from './games/game-pacer.js';
import { LeagueClocks } from './league-clocks.js';
import { Ledger } from './ledger.js';
import { Maintenance } from './maintenance.js';
import { Outages } from './outages.js';
import { Inventory } from './ownership.js';
import { Projections } from './projection.js';
import { Clock, SeedSource } from './providers.js';
import { Scheduler } from './scheduler.js';
import { Arrivals } from './write/arrivals.js';
import { DueSteps } from './write/batch.js';

export interface EventStoreParts {
  database: Database;
  clock?: Clock;
  seedSource?: SeedSource;
  games: GameSet;
}

@Module({})
export class EventStoreModule {
  static on(
    { database, clock = new Clock(), seedSource = new SeedSource(), games }: EventStoreParts,
    modules: readonly Type[],
  ): DynamicModule {
    const inventory = new Inventory(modules);
    const pacer = new GamePacer(games);
    const providers = [
      { provide: Database, useValue: database },
      ...repositoriesOf(database, inventory.entities),
      { provide: Clock, useValue: clock },
      { provide: SeedSource, useValue: seedSource },
      { provide: GameSet, useValue: pacer.games },
      { provide: GamePacer, useValue: pacer },
      GameFolds,
      LeagueClocks,
      Outages,
      Arrivals,
      DueSteps,
      Erasures,
      { provide: Inventory, useValue: inventory },
      { provide: Projections, useValue: new Projections(database, inventory.projections) },
      Directory,
      Deletions,
      CheckpointSigner,
      Ledger,
      Scheduler,
      Maintenance,
    ];
    return { module: EventStoreModule, global: true, providers, exports: providers };
  }
}
