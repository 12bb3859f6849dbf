import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { Director } from './director.js';
import { TournamentReader } from './tournament-reader.js';
import { ChangeTournamentHandler } from './tournaments.commands.js';
import { TournamentsController } from './tournaments.controller.js';
import { PAIRING_ROWS, TOURNAMENT_ROWS } from './tournaments.projection.js';
import {
  ExportStandingsHandler,
  GetTournamentHandler,
  ListTournamentsHandler,
} from './tournaments.queries.js';

@Module({
  controllers: [TournamentsController],
  providers: [
    TournamentReader,
    Director,
    ChangeTournamentHandler,
    ListTournamentsHandler,
    GetTournamentHandler,
    ExportStandingsHandler,
  ],
})
export class TournamentsModule {
  constructor(projections: Projections) {
    projections.register(TOURNAMENT_ROWS);
    projections.register(PAIRING_ROWS);
  }
}
