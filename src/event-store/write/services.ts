import type { Database } from '../../database/database.js';
import type { CheckpointSigner } from '../checkpoint-signer.js';
import type { GameFolds } from '../games/game-folds.js';
import type { GamePacer } from '../games/game-pacer.js';
import type { LeagueClocks } from '../league-clocks.js';
import type { Outages } from '../outages.js';
import type { Projections } from '../projection.js';
import type { Clock, SeedSource } from '../providers.js';
import type { RecentRepeats } from './recent-repeats.js';

/** What the write path takes from the rest of the service. */
export interface LedgerServices {
  database: Database;
  projections: Projections;
  pacer: GamePacer;
  folds: GameFolds;
  clock: Clock;
  leagueClocks: LeagueClocks;
  outages: Outages;
  seedSource: SeedSource;
  checkpoints: CheckpointSigner;
  recentRepeats: RecentRepeats;
}
