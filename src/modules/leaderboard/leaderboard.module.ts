import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { BoardViews } from './board-views.js';
import { BoardsController } from './boards.controller.js';
import { Boards } from './boards.js';
import { TakeSnapshotHandler } from './commands/take-snapshot.js';
import { LeaderboardController } from './leaderboard.controller.js';
import { EmbedBoardHandler } from './queries/embed-board.js';
import { ExportBoardHandler } from './queries/export-board.js';
import { GetChangesHandler } from './queries/get-changes.js';
import { GetLeaderboardHandler } from './queries/get-leaderboard.js';
import { GetRatingsHandler } from './queries/get-ratings.js';
import { ListBoardsHandler } from './queries/list-boards.js';
import { ListGroupsHandler } from './queries/list-groups.js';
import { ListSnapshotsHandler } from './queries/list-snapshots.js';
import { Ladders } from './ratings/ladders.js';
import { PastLadders } from './ratings/past-ladders.js';
import { RATING_ENTRIES } from './ratings/ratings.projection.js';
import { STANDINGS } from './standings.projection.js';
import { WholeBoards } from './whole-boards.js';

@Module({
  exports: [Boards, BoardViews, Ladders],
  controllers: [LeaderboardController, BoardsController],
  providers: [
    GetChangesHandler,
    WholeBoards,
    BoardViews,
    Boards,
    EmbedBoardHandler,
    ListGroupsHandler,
    GetLeaderboardHandler,
    ExportBoardHandler,
    TakeSnapshotHandler,
    ListSnapshotsHandler,
    Ladders,
    PastLadders,
    ListBoardsHandler,
    GetRatingsHandler,
  ],
})
@Owns({ projections: [STANDINGS, RATING_ENTRIES] })
export class LeaderboardModule {}
