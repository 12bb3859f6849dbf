import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { Scheduler } from '../ledger/scheduler.js';
import { GamePresenter } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import {
  JoinGameHandler,
  MakeMoveHandler,
  PlaceBidHandler,
  ResignHandler,
  VoidGameHandler,
} from './games.commands.js';
import { GamesController } from './games.controller.js';
import { GAME_DEADLINES, GAME_ROWS } from './games.projection.js';
import { GetGameHandler, ListGamesHandler, ListKindsHandler } from './games.queries.js';
import { MeetingController } from './meeting.controller.js';
import { JoinQueueHandler } from './queue.js';
import { ResultsController } from './results.controller.js';
import { AnswerReportHandler, RecordResultHandler } from './results.js';
import { TurnReader } from './turn-reader.js';
import { TurnWatch } from './turn-watch.js';

@Module({
  controllers: [GamesController, ResultsController, MeetingController],
  providers: [
    GamePresenter,
    GameReader,
    PlaceBidHandler,
    JoinGameHandler,
    MakeMoveHandler,
    ResignHandler,
    VoidGameHandler,
    GetGameHandler,
    ListGamesHandler,
    ListKindsHandler,
    JoinQueueHandler,
    RecordResultHandler,
    AnswerReportHandler,
    TurnReader,
    TurnWatch,
  ],
})
export class GamesModule {
  constructor(projections: Projections, scheduler: Scheduler) {
    projections.register(GAME_ROWS);
    scheduler.register(GAME_DEADLINES);
  }
}
