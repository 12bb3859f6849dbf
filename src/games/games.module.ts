import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { Deadlines, ExpireGameHandler } from './deadlines.js';
import { GamePresenter } from './game-presenter.js';
import { GAME_COMMAND_HANDLERS } from './games.commands.js';
import { GamesController } from './games.controller.js';
import { GAME_ROWS } from './games.projection.js';
import { GameReader, GetGameHandler, ListGamesHandler } from './games.queries.js';

@Module({
  controllers: [GamesController],
  providers: [
    ...GAME_COMMAND_HANDLERS,
    GamePresenter,
    GameReader,
    GetGameHandler,
    ListGamesHandler,
    Deadlines,
    ExpireGameHandler,
  ],
})
export class GamesModule {
  constructor(projections: Projections) {
    projections.register(GAME_ROWS);
  }
}
