import { Body, Controller, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Leaderboard, Page, Player, Snapshot } from '../client/contract.js';
import { GRADEBOOK_FORMATS } from '../formats/gradebook.js';
import { CallerGone, callerGone } from '../http/caller-gone.js';
import { type CallerEnvelope, type OpenLeague, TheEnvelope, TheLeague } from '../http/caller.js';
import { sendDownload } from '../http/downloads.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { boardOf, one, pageOfSchema, receipted } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { spooled } from '../http/spool.js';
import type { Answer } from '../ledger/submission.js';
import { Refusal } from '../rules/refusal.js';
import { ChangesDto, GetChanges } from './changes.js';
import { ExportBoard, ExportDto } from './export-board.js';
import { GetLeaderboard, LeaderboardDto, MomentDto, shareOfBoard } from './leaderboard.queries.js';
import { ListSnapshots, SnapshotDto, TakeSnapshot } from './snapshots.js';

@ApiTags('Leaderboard')
@Controller()
export class LeaderboardController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Route('GET', `${LEAGUE_PATH}/leaderboard`, {
    summary: 'A page of the board, now or in the past',
    need: 'read',
    answer: { json: boardOf('Player') },
    sameForAll: true,
    shareOf: shareOfBoard,
    refusals: ['player-not-found', 'snapshot-not-found'],
  })
  getLeaderboard(
    @TheLeague() league: OpenLeague,
    @Query() wanted: LeaderboardDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<Leaderboard> {
    return this.queries.execute(new GetLeaderboard(league, wanted, gone));
  }

  @Route('GET', `${LEAGUE_PATH}/winner`, {
    summary: 'The first row of the board',
    need: 'read',
    answer: { json: one('Player') },
    sameForAll: true,
    shareOf: shareOfBoard,
    refusals: ['no-winner', 'snapshot-not-found'],
  })
  async getWinner(
    @TheLeague() league: OpenLeague,
    @Query() { at }: MomentDto,
    @CallerGone() gone: AbortSignal,
  ): Promise<Player> {
    const [winner] = (await this.queries.execute(new GetLeaderboard(league, { limit: 1, at }, gone))).items;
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
        [GRADEBOOK_FORMATS['gradebook.xlsx'].contentType]: 'A workbook',
      },
      json: one('ExportedBoard'),
    },
    refusals: ['snapshot-not-found', 'board-not-found', 'limit-exceeded'],
  })
  exportBoard(
    @TheLeague() league: OpenLeague,
    @Query() wanted: ExportDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.sendFile(reply, new ExportBoard(league, wanted, reply.request.caller, callerGone(reply)));
  }

  @Route('GET', `${LEAGUE_PATH}/changes`, {
    summary: 'Everybody who was on either of two boards, and why their points moved',
    need: 'read',
    answer: {
      json: one('Changes'),
      examples: { 'text/csv': 'Name,Former name,Rank before,Rank after,…\r\n' },
    },
    refusals: ['snapshot-not-found'],
  })
  getChanges(
    @TheLeague() league: OpenLeague,
    @Query() wanted: ChangesDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.sendFile(reply, new GetChanges(league, wanted, callerGone(reply)));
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
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Answer> {
    return this.shares.during(reply, 'boards', () =>
      this.commands.execute(new TakeSnapshot(envelope, league, wanted)),
    );
  }

  @Route('GET', `${LEAGUE_PATH}/snapshots`, {
    summary: 'The snapshots, oldest first',
    need: 'read',
    answer: { json: pageOfSchema('Snapshot') },
    sameForAll: true,
  })
  listSnapshots(@TheLeague() league: OpenLeague, @Query() paging: PagingDto): Promise<Page<Snapshot>> {
    return this.queries.execute(new ListSnapshots(league, paging));
  }

  private sendFile(reply: FastifyReply, query: ExportBoard | GetChanges): Promise<void> {
    return this.shares.during(reply, 'transfers', async () => {
      const file = await this.queries.execute(query);
      const chunks = spooled(file.chunks, (job) => this.shares.during(reply, 'boards', job));
      await sendDownload(reply, { ...file, chunks });
    });
  }
}
