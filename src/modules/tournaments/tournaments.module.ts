import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { CancelTournamentHandler } from './commands/cancel-tournament.js';
import { ChangeTournamentHandler } from './commands/change-tournament.js';
import { CreateTournamentHandler } from './commands/create-tournament.js';
import { EnterTournamentHandler } from './commands/enter-tournament.js';
import { LeaveTournamentHandler } from './commands/leave-tournament.js';
import { NoteAbsenceHandler } from './commands/note-absence.js';
import { RedrawRoundHandler } from './commands/redraw-round.js';
import { StartTournamentHandler } from './commands/start-tournament.js';
import { TakeBackAbsenceHandler } from './commands/take-back-absence.js';
import { Director } from './director.js';
import { ExportStandingsHandler } from './queries/export-standings.js';
import { GetTournamentHandler } from './queries/get-tournament.js';
import { ListTournamentsHandler } from './queries/list-tournaments.js';
import { TournamentReader } from './tournament-reader.js';
import { TournamentsController } from './tournaments.controller.js';
import { PAIRING_ROWS, TOURNAMENT_ROWS } from './tournaments.projection.js';

@Module({
  controllers: [TournamentsController],
  providers: [
    TournamentReader,
    Director,
    CreateTournamentHandler,
    EnterTournamentHandler,
    LeaveTournamentHandler,
    StartTournamentHandler,
    CancelTournamentHandler,
    ChangeTournamentHandler,
    NoteAbsenceHandler,
    TakeBackAbsenceHandler,
    RedrawRoundHandler,
    ListTournamentsHandler,
    GetTournamentHandler,
    ExportStandingsHandler,
  ],
})
@Owns({ projections: [TOURNAMENT_ROWS, PAIRING_ROWS], dueWork: [Director] })
export class TournamentsModule {}
