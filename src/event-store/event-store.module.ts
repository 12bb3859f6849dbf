import { type DynamicModule, Module } from '@nestjs/common';
import { Database } from '../database/database.js';
import { BUILT_IN_GAMES } from '../formats/dictionaries.js';
import { GameSet } from '../rules/game-set.js';
import { Arrivals } from './arrivals.js';
import { Directory } from './directory.js';
import { DueWork } from './batch.js';
import { LeagueClocks } from './league-clocks.js';
import { Ledger } from './ledger.js';
import { Notary } from './notary.js';
import { Projections } from './projection.js';
import { Clock, Dealer } from './providers.js';
import { Scheduler } from './scheduler.js';
import { Upkeep } from './upkeep.js';

export interface LedgerParts {
  database: Database;
  clock?: Clock;
  dealer?: Dealer;
  games?: GameSet;
}

@Module({})
export class LedgerModule {
  static on({
    database,
    clock = new Clock(),
    dealer = new Dealer(),
    games = BUILT_IN_GAMES,
  }: LedgerParts): DynamicModule {
    const providers = [
      { provide: Database, useValue: database },
      { provide: Clock, useValue: clock },
      { provide: Dealer, useValue: dealer },
      { provide: GameSet, useValue: games },
      LeagueClocks,
      Arrivals,
      DueWork,
      Projections,
      Directory,
      Notary,
      Ledger,
      Scheduler,
      Upkeep,
    ];
    return { module: LedgerModule, global: true, providers, exports: providers };
  }
}
