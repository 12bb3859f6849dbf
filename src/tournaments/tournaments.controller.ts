import { Body, Controller, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Page, Tournament } from '../client/contract.js';
import { seatTaker } from '../games/games.commands.js';
import { ActingDto } from '../games/games.dto.js';
import {
  type CallerEnvelope,
  type OpenLeague,
  TheEnvelope,
  TheId,
  TheLeague,
  TheSlug,
} from '../http/caller.js';
import { sendDownload } from '../http/downloads.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, type Need, Route } from '../http/route.js';
import { one, pageOfSchema, receipted } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import type { Answer } from '../ledger/submission.js';
import type { RefusalCode } from '../rules/refusal.js';
import { ChangeTournament, TournamentDto } from './tournaments.commands.js';
import { ExportStandings, GetTournament, ListTournaments, StandingsDto } from './tournaments.queries.js';

const TOURNAMENTS = `${LEAGUE_PATH}/tournaments`;

function Change(
  method: 'POST' | 'DELETE',
  path: string,
  summary: string,
  need: Need,
  refusals: RefusalCode[] = [],
): MethodDecorator {
  return Route(method, `${TOURNAMENTS}/:label${path}`, {
    summary,
    need,
    writes: true,
    answer: { json: receipted('Tournament') },
    refusals: ['tournament-not-found', 'tournament-closed', ...refusals],
  });
}

@ApiTags('Tournaments')
@Controller()
export class TournamentsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Route('POST', TOURNAMENTS, {
    summary: 'Create a tournament',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Tournament') },
    refusals: ['tournament-exists', 'player-not-found', 'limit-exceeded'],
  })
  createTournament(
    @TheEnvelope() envelope: CallerEnvelope,
    @Body() { playerIds = [], gamesPerPairing = 1, ...rest }: TournamentDto,
  ): Promise<Answer> {
    return this.commands.execute(
      new ChangeTournament(envelope, { ...rest, type: 'CreateTournament', playerIds, gamesPerPairing }),
    );
  }

  @Change('POST', '/entries', 'Enter a player', 'play', [
    'player-not-found',
    'already-entered',
    'limit-exceeded',
  ])
  enterTournament(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheSlug('tournament') label: string,
    @Body() entry: ActingDto,
  ): Promise<Answer> {
    return this.commands.execute(
      new ChangeTournament(envelope, {
        type: 'EnterTournament',
        label,
        playerId: seatTaker(envelope, entry),
      }),
    );
  }

  @Change('DELETE', '/entries/:id', 'Withdraw a player, who forfeits what remains', 'play', [
    'player-not-found',
    'not-entered',
  ])
  leaveTournament(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheSlug('tournament') label: string,
    @TheId('player') playerId: string,
  ): Promise<Answer> {
    return this.commands.execute(
      new ChangeTournament(envelope, { type: 'LeaveTournament', label, playerId }),
    );
  }

  @Change('POST', '/starts', 'Start a tournament now', 'organise', ['league-closed', 'limit-exceeded'])
  startTournament(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheSlug('tournament') label: string,
  ): Promise<Answer> {
    return this.commands.execute(new ChangeTournament(envelope, { type: 'StartTournament', label }));
  }

  @Change('DELETE', '', 'Cancel a tournament, and its open games', 'organise')
  cancelTournament(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheSlug('tournament') label: string,
  ): Promise<Answer> {
    return this.commands.execute(new ChangeTournament(envelope, { type: 'CancelTournament', label }));
  }

  @Route('GET', TOURNAMENTS, {
    summary: 'Tournaments, newest first, at most 20 a page',
    need: 'read',
    answer: { json: pageOfSchema('Tournament') },
    sameForAll: true,
    shareOf: () => 'longReads',
  })
  listTournaments(@TheLeague() league: OpenLeague, @Query() paging: PagingDto): Promise<Page<Tournament>> {
    return this.queries.execute(new ListTournaments(league, paging));
  }

  @Route('GET', `${TOURNAMENTS}/:label`, {
    summary: 'One tournament, with its rounds and standings',
    need: 'read',
    answer: { json: one('Tournament') },
    sameForAll: true,
    refusals: ['tournament-not-found'],
  })
  getTournament(@TheLeague() league: OpenLeague, @TheSlug('tournament') label: string): Promise<Tournament> {
    return this.queries.execute(new GetTournament(league, label));
  }

  @Route('GET', `${TOURNAMENTS}/:label/export`, {
    summary: 'The standings, as a file',
    need: 'read',
    answer: { examples: { 'text/csv': 'Name,Rank,Score,Buchholz,Sonneborn–Berger\r\n' } },
    refusals: ['tournament-not-found'],
  })
  exportStandings(
    @TheLeague() league: OpenLeague,
    @TheSlug('tournament') label: string,
    @Query() { format }: StandingsDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.shares.during(reply, 'transfers', async () =>
      sendDownload(
        reply,
        await this.queries.execute(new ExportStandings(league, label, format, reply.request.caller)),
      ),
    );
  }
}
