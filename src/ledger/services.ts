import type { Database } from '../database/database.js';
import type { GameSet } from '../rules/game-set.js';
import type { LeagueClocks } from './league-clocks.js';
import type { Notary } from './notary.js';
import type { Projections } from './projection.js';
import type { Clock, Dealer } from './providers.js';
import type { Repeaters } from './repeaters.js';

/** What the write path takes from the rest of the service. */
export interface LedgerServices {
  database: Database;
  projections: Projections;
  games: GameSet;
  clock: Clock;
  leagueClocks: LeagueClocks;
  dealer: Dealer;
  notary: Notary;
  repeaters: Repeaters;
}
