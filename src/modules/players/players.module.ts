import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Owns } from '../../event-store/ownership.js';
import { AddPlayerHandler } from './commands/add-player.js';
import { ChangePlayerHandler } from './commands/change-player.js';
import { CorrectPointsHandler } from './commands/correct-points.js';
import { ErasePlayerHandler } from './commands/erase-player.js';
import { ImportPlayersHandler } from './commands/import-players.js';
import { RemovePlayerHandler } from './commands/remove-player.js';
import { ExternalIdsGuard } from './external-ids.guard.js';
import { EXTERNAL_IDS } from './external-ids.js';
import { ExternalPlayers } from './external-players.js';
import { NAMES } from './names.projection.js';
import { PlayerAnswers } from './player-answers.js';
import { PlayersController } from './players.controller.js';
import { PLAYERS } from './players.projection.js';
import { GetPlayerHandler } from './queries/get-player.js';
import { GetStatementHandler } from './queries/get-statement.js';
import { ListPlayersHandler } from './queries/list-players.js';

@Module({
  controllers: [PlayersController],
  providers: [
    { provide: APP_GUARD, useClass: ExternalIdsGuard },
    ExternalPlayers,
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
  exports: [ExternalPlayers, PlayerAnswers],
})
@Owns({ projections: [PLAYERS, NAMES], tables: [EXTERNAL_IDS] })
export class PlayersModule {}
