import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { ErasePlayerHandler } from './erase-player.js';
import { ImportPlayersHandler } from './import-players.js';
import { PlayerAnswers } from './player-answers.js';
import {
  AddPlayerHandler,
  CorrectPointsHandler,
  RemovePlayerHandler,
  RenamePlayerHandler,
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
    RenamePlayerHandler,
    RemovePlayerHandler,
    ErasePlayerHandler,
    CorrectPointsHandler,
    GetPlayerHandler,
    ListPlayersHandler,
    GetStatementHandler,
  ],
})
export class PlayersModule {
  constructor(projections: Projections) {
    projections.register(PLAYERS);
  }
}
