import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { RefusalCode } from '../../domain/refusal.js';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
  SlugParam,
} from '../../http/caller.js';
import { sendDownload } from '../../http/downloads.js';
import { type Page, paged, PagingDto } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { ActingDto, seatTaker } from '../games/index.js';
import { CancelTournament } from './commands/cancel-tournament.js';
import { ChangeTournament, TournamentChangeDto } from './commands/change-tournament.js';
import { CreateTournament, TournamentDto } from './commands/create-tournament.js';
import { EnterTournament } from './commands/enter-tournament.js';
import { LeaveTournament } from './commands/leave-tournament.js';
import { AbsenceDto, NoteAbsence } from './commands/note-absence.js';
import { RedrawDto, RedrawRound } from './commands/redraw-round.js';
import { StartTournament } from './commands/start-tournament.js';
import { TakeBackAbsence } from './commands/take-back-absence.js';
import { Tournament } from './dto/tournament.dto.js';
import { ExportStandings, StandingsDto } from './queries/export-standings.js';
import { GetTournament } from './queries/get-tournament.js';
import { ListTournaments } from './queries/list-tournaments.js';

const OF_A_CHANGE: RefusalCode[] = ['tournament-not-found', 'tournament-closed'];

@ApiTags('Tournaments')
@Controller('v1/leagues/:slug/tournaments')
export class TournamentsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Post()
  @Operation('organise', 'Create a tournament', {
    writes: Tournament,
    refusals: ['tournament-exists', 'player-not-found', 'league-closed', 'limit-exceeded'],
  })
  createTournament(
    @CurrentContext() context: CallerContext,
    @Body() { playerIds = [], gamesPerPairing = 1, ...rest }: TournamentDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CreateTournament(context, { ...rest, playerIds, gamesPerPairing }));
  }

  @Patch(':label')
  @Operation('organise', 'Change a tournament', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'player-not-found', 'league-closed', 'limit-exceeded'],
  })
  changeTournament(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @Body() change: TournamentChangeDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ChangeTournament(context, Object.assign({ label }, change)));
  }

  @Post(':label/entries')
  @Operation('play', 'Enter a player; in a Swiss, also late or again', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'player-not-found', 'already-entered', 'league-closed', 'limit-exceeded'],
  })
  enterTournament(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @Body() entry: ActingDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(
      new EnterTournament(context, { label, playerId: seatTaker(context, entry) }),
    );
  }

  @Delete(':label/entries/:id')
  @Operation('play', 'Withdraw a player, who forfeits what remains', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'player-not-found', 'not-entered'],
  })
  leaveTournament(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @IdParam('player') playerId: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new LeaveTournament(context, { label, playerId }));
  }

  @Post(':label/absences')
  @Operation('play', 'Leave a player out of a round of a Swiss', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'wrong-format', 'player-not-found', 'not-entered', 'limit-exceeded'],
  })
  noteAbsence(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @Body() absence: AbsenceDto,
  ): Promise<JsonResponse> {
    const { round, points = 0 } = absence;
    return this.commands.execute(
      new NoteAbsence(context, { label, playerId: seatTaker(context, absence), round, halves: 2 * points }),
    );
  }

  @Delete(':label/absences/:id/:round')
  @Operation('play', 'Take an absence back', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'player-not-found', 'absence-not-found'],
  })
  takeBackAbsence(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @IdParam('player') playerId: string,
    @Param('round') round: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(
      new TakeBackAbsence(context, { label, playerId, round: /^\d{1,3}$/.test(round) ? Number(round) : 0 }),
    );
  }

  @Post(':label/redraws')
  @Operation('organise', 'Pair the present round of a Swiss anew', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'wrong-format', 'round-begun', 'not-paired', 'not-entered'],
  })
  redrawRound(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
    @Body() { pairings }: RedrawDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new RedrawRound(context, { label, pairings }));
  }

  @Post(':label/starts')
  @Operation('organise', 'Start a tournament now, or open a round that is held', {
    writes: Tournament,
    refusals: [...OF_A_CHANGE, 'round-not-complete', 'league-closed', 'limit-exceeded', 'wrong-game'],
  })
  startTournament(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new StartTournament(context, { label }));
  }

  @Delete(':label')
  @Operation('organise', 'Cancel a tournament and its open games, even once it has finished', {
    writes: Tournament,
    refusals: OF_A_CHANGE,
  })
  cancelTournament(
    @CurrentContext() context: CallerContext,
    @SlugParam('tournament') label: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CancelTournament(context, { label }));
  }

  @Get()
  @Operation('read', 'Tournaments, newest first, at most 20 a page', {
    answer: paged(Tournament),
    sameForAll: true,
    shareOf: () => 'longReads',
  })
  listTournaments(
    @CurrentLeague() league: OpenLeague,
    @Query() paging: PagingDto,
  ): Promise<Page<Tournament>> {
    return this.queries.execute(new ListTournaments({ league, paging }));
  }

  @Get(':label')
  @Operation('read', 'One tournament, with its rounds and standings', {
    answer: Tournament,
    sameForAll: true,
    refusals: ['tournament-not-found'],
  })
  getTournament(
    @CurrentLeague() league: OpenLeague,
    @SlugParam('tournament') label: string,
  ): Promise<Tournament> {
    return this.queries.execute(new GetTournament({ league, label }));
  }

  @Get(':label/export')
  @Operation('read', 'The standings, as a file', {
    examples: { 'text/csv': 'Name,Rank,Score,Buchholz,Sonneborn–Berger\r\n' },
    refusals: ['tournament-not-found'],
  })
  exportStandings(
    @CurrentLeague() league: OpenLeague,
    @SlugParam('tournament') label: string,
    @Query() { format }: StandingsDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.shares.during(reply, 'transfers', async () =>
      sendDownload(
        reply,
        await this.queries.execute(
          new ExportStandings({ league, label, format, reader: reply.request.caller }),
        ),
      ),
    );
  }
}
