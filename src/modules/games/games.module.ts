import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { ConfirmResultHandler } from './commands/confirm-result.js';
import { DeclineGameHandler } from './commands/decline-game.js';
import { EnterResultHandler } from './commands/enter-result.js';
import { JoinGameHandler } from './commands/join-game.js';
import { JoinQueueHandler } from './commands/join-queue.js';
import { MakeMoveHandler } from './commands/make-move.js';
import { PassTurnHandler } from './commands/pass-turn.js';
import { PlaceBidHandler } from './commands/place-bid.js';
import { PlayWordHandler } from './commands/play-word.js';
import { RejectResultHandler } from './commands/reject-result.js';
import { RematchHandler } from './commands/rematch.js';
import { ResignHandler } from './commands/resign.js';
import { SubmitGuessHandler } from './commands/submit-guess.js';
import { ThrowHandHandler } from './commands/throw-hand.js';
import { VoidGameHandler } from './commands/void-game.js';
import { Deadlines } from './deadlines.js';
import { GamePresenter } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import { GameTimelines } from './game-timelines.js';
import { GamesController } from './games.controller.js';
import { GAME_ROWS } from './games.projection.js';
import { MatchmakingController } from './matchmaking.controller.js';
import { ModuleCheck } from './module-check.js';
import { MoveTeller } from './move-teller.js';
import { GetGameHandler } from './queries/get-game.js';
import { ListGamesHandler } from './queries/list-games.js';
import { ListKindsHandler } from './queries/list-kinds.js';
import { ResultsController } from './results.controller.js';
import { TurnReader } from './turn-reader.js';
import { TurnWatch } from './turn-watch.js';

@Module({
  controllers: [GamesController, ResultsController, MatchmakingController],
  providers: [
    GamePresenter,
    GameReader,
    GameTimelines,
    MoveTeller,
    PlaceBidHandler,
    JoinGameHandler,
    DeclineGameHandler,
    RematchHandler,
    MakeMoveHandler,
    ThrowHandHandler,
    SubmitGuessHandler,
    PlayWordHandler,
    PassTurnHandler,
    ResignHandler,
    VoidGameHandler,
    GetGameHandler,
    ListGamesHandler,
    ListKindsHandler,
    JoinQueueHandler,
    EnterResultHandler,
    ConfirmResultHandler,
    RejectResultHandler,
    TurnReader,
    TurnWatch,
    ModuleCheck,
    Deadlines,
  ],
  exports: [GameTimelines, MoveTeller],
})
@Owns({ projections: [GAME_ROWS], dueWork: [Deadlines] })
export class GamesModule {}
