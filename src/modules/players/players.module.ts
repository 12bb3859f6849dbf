import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { ErasePlayerHandler } from './erase-player.js';
import { ImportPlayersHandler } from './import-players.js';
import { NAMES } from './names.projection.js';
import { PlayerAnswers } from './player-answers.js';
import {
  AddPlayerHandler,
  ChangePlayerHandler,
  CorrectPointsHandler,
  RemovePlayerHandler,
} from './players.commands.js';
import { PlayersController } from './players.controller.js';
import { PLAYERS } from './players.projection.js';
import { GetPlayerHandler, ListPlayersHandler } from './players.queries.js';
import { GetStatementHandler } from './statement.js';

@Module({
  controllers: [PlayersController],
  providers: [
    PlayerAnswers,
    AddPlayerHandler,
    ImportPlayersHandler,
    ChangePlayerHandler,
    RemovePlayerHandler,
    ErasePlayerHandler,
    CorrectPointsHandler,
    GetPlayerHandler,
    ListPlayersHandler,
    GetStatementHandler,
  ],
  exports: [PlayerAnswers],
})
export class PlayersModule {
  constructor(projections: Projections) {
    projections.register(PLAYERS);
    projections.register(NAMES);
  }
}
