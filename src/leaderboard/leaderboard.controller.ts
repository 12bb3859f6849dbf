import { Body, Controller, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Leaderboard, Page, Player, Snapshot } from '../client/contract.js';
import { Allowance } from '../http/allowance.js';
import { type CallerEnvelope, type OpenLeague, TheEnvelope, TheLeague } from '../http/caller.js';
import { sendDownload } from '../http/downloads.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { LEADERBOARD, one, pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { Refusal } from '../rules/refusal.js';
import { ExportBoard, ExportDto, GetLeaderboard, LeaderboardDto, MomentDto } from './leaderboard.queries.js';
import { ListSnapshots, SnapshotDto, TakeSnapshot } from './snapshots.js';

@ApiTags('Leaderboard')
@Controller()
export class LeaderboardController {
  /** Each holds a whole board in memory until its reader is done. */
  private readonly exports = new Allowance(32, 'exports');

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('GET', `${LEAGUE_PATH}/leaderboard`, {
    summary: 'A page of the board, now or in the past',
    need: 'read',
    answer: { json: LEADERBOARD },
    refusals: ['player-not-found', 'snapshot-not-found'],
  })
  getLeaderboard(@TheLeague() league: OpenLeague, @Query() wanted: LeaderboardDto): Promise<Leaderboard> {
    return this.queries.execute(new GetLeaderboard(league, wanted));
  }

  @Route('GET', `${LEAGUE_PATH}/winner`, {
    summary: 'The first row of the board',
    need: 'read',
    answer: { json: one('Player') },
    refusals: ['no-winner', 'snapshot-not-found'],
  })
  async getWinner(@TheLeague() league: OpenLeague, @Query() { at }: MomentDto): Promise<Player> {
    const [winner] = (await this.queries.execute(new GetLeaderboard(league, { limit: 1, at }))).items;
    if (!winner) throw new Refusal('no-winner', 'There is no winner: the board is empty. Add a player.');
    return winner;
  }

  @Route('GET', `${LEAGUE_PATH}/export`, {
    summary: 'The whole board at one position, which the header Ledger-Position gives',
    need: 'read',
    answer: {
      examples: {
        'text/plain': 'Lisa Smith\n16 13 2 1 105\nJohn Doe\n5 4 0 1 70\n',
        'text/csv': 'Name,Played,Won,Lost,Tied,Points,Rank,Win rate\r\nLisa Smith,16,13,2,1,105,1,81.2\r\n',
      },
      json: one('ExportedBoard'),
    },
    refusals: ['snapshot-not-found'],
  })
  exportBoard(
    @TheLeague() league: OpenLeague,
    @Query() wanted: ExportDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.exports.during(league.leagueId, async () =>
      sendDownload(reply, await this.queries.execute(new ExportBoard(league, wanted))),
    );
  }

  @Route('POST', `${LEAGUE_PATH}/snapshots`, {
    summary: 'Give the board at one position a label',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Snapshot') },
    refusals: ['snapshot-exists', 'snapshot-not-found'],
  })
  takeSnapshot(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheLeague() league: OpenLeague,
    @Body() wanted: SnapshotDto,
  ): Promise<Answer> {
    return this.commands.execute(new TakeSnapshot(envelope, league, wanted));
  }

  @Route('GET', `${LEAGUE_PATH}/snapshots`, {
    summary: 'The snapshots, oldest first',
    need: 'read',
    answer: { json: pageOfSchema('Snapshot') },
  })
  listSnapshots(@TheLeague() league: OpenLeague, @Query() paging: PagingDto): Promise<Page<Snapshot>> {
    return this.queries.execute(new ListSnapshots(league, paging));
  }
}
