import { type DynamicModule, Module } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Arrivals } from './arrivals.js';
import { Directory } from './directory.js';
import { LeagueClocks } from './league-clocks.js';
import { Ledger } from './ledger.js';
import { Projections } from './projection.js';
import { Clock, Dealer } from './providers.js';
import { Upkeep } from './upkeep.js';

export interface LedgerParts {
  database: Database;
  clock?: Clock;
  dealer?: Dealer;
}

@Module({})
export class LedgerModule {
  static on({ database, clock = new Clock(), dealer = new Dealer() }: LedgerParts): DynamicModule {
    const providers = [
      { provide: Database, useValue: database },
      { provide: Clock, useValue: clock },
      { provide: Dealer, useValue: dealer },
      LeagueClocks,
      Arrivals,
      Projections,
      Directory,
      Ledger,
      Upkeep,
    ];
    return { module: LedgerModule, global: true, providers, exports: providers };
  }
}
