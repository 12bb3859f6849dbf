import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { RANK_COUNTS } from '../ranks/ranks.js';
import { SNAPSHOTS } from '../moments/snapshots.projection.js';
import { GetChangesHandler } from './changes.js';
import { LeaderboardController } from './leaderboard.controller.js';
import { ExportBoardHandler, GetLeaderboardHandler } from './leaderboard.queries.js';
import { ListSnapshotsHandler, TakeSnapshotHandler } from './snapshots.js';
import { STANDINGS } from './standings.projection.js';
import { WholeBoards } from './whole-boards.js';

@Module({
  controllers: [LeaderboardController],
  providers: [
    GetChangesHandler,
    WholeBoards,
    GetLeaderboardHandler,
    ExportBoardHandler,
    TakeSnapshotHandler,
    ListSnapshotsHandler,
  ],
})
export class LeaderboardModule {
  constructor(projections: Projections) {
    projections.register(STANDINGS);
    projections.register(RANK_COUNTS);
    projections.register(SNAPSHOTS);
  }
}
