import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { SNAPSHOTS } from '../moments/snapshots.projection.js';
import { RANK_COUNTS } from '../ranks/ranks.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { BoardViews } from './board-views.js';
import { BoardsController } from './boards.controller.js';
import { GetChangesHandler } from './changes.js';
import { ExportBoardHandler } from './export-board.js';
import { ListGroupsHandler } from './groups.js';
import { LeaderboardController } from './leaderboard.controller.js';
import { GetLeaderboardHandler } from './leaderboard.queries.js';
import { ListSnapshotsHandler, TakeSnapshotHandler } from './snapshots.js';
import { STANDINGS } from './standings.projection.js';
import { WholeBoards } from './whole-boards.js';

@Module({
  imports: [RatingsModule],
  exports: [BoardViews],
  controllers: [LeaderboardController, BoardsController],
  providers: [
    GetChangesHandler,
    WholeBoards,
    BoardViews,
    ListGroupsHandler,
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
