import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { POINTS_BOARD } from '../../domain/players/standing.js';
import { Refusal } from '../../domain/refusal.js';
import type { JsonResponse } from '../../event-store/submission.js';
import { GRADEBOOK_FORMATS } from '../../formats/gradebook.js';
import { anyOf } from '../../http/answer-fields.js';
import { callerGone, CallerGone } from '../../http/caller-gone.js';
import {
  type Caller,
  type CallerContext,
  CurrentCaller,
  CurrentContext,
  CurrentLeague,
  type OpenLeague,
} from '../../http/caller.js';
import { sendDownload } from '../../http/downloads.js';
import { type Page, paged, PagingDto } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { spooled } from '../../http/spool.js';
import { mayUseExternalIds } from '../auth/index.js';
import { Player } from '../players/index.js';
import { SnapshotDto, TakeSnapshot } from './commands/take-snapshot.js';
import {
  type AnyRow,
  boardOf,
  BoardPlayer,
  Changes,
  ExportedBoard,
  type Leaderboard,
  RatedPlayer,
  ScoredPlayer,
  Snapshot,
} from './dto/board.dto.js';
import { ExportBoard, ExportDto } from './queries/export-board.js';
import { ChangesDto, GetChanges } from './queries/get-changes.js';
import { BoardChoiceDto, GetLeaderboard, LeaderboardDto, shareOfBoard } from './queries/get-leaderboard.js';
import { ListSnapshots } from './queries/list-snapshots.js';

@ApiTags('Leaderboard')
@Controller('v1/leagues/:slug')
export class LeaderboardController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Get('leaderboard')
  @Operation('read', 'A page of the board, now or in the past', {
    answer: boardOf(BoardPlayer),
    audienceOf: mayUseExternalIds,
    shareOf: shareOfBoard,
    refusals: ['player-not-found', 'snapshot-not-found'],
  })
  getLeaderboard(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: LeaderboardDto,
    @CurrentCaller() reader: Caller | undefined,
    @CallerGone() gone: AbortSignal,
  ): Promise<Leaderboard<AnyRow>> {
    return this.queries.execute(new GetLeaderboard({ league, wanted, reader, signal: gone }));
  }

  @Get('winner')
  @Operation('read', 'The first row of a board', {
    answer: anyOf(Player, RatedPlayer, ScoredPlayer),
    audienceOf: mayUseExternalIds,
    shareOf: shareOfBoard,
    refusals: ['no-winner', 'board-not-found', 'snapshot-not-found'],
  })
  async getWinner(
    @CurrentLeague() league: OpenLeague,
    @Query() { board: label = POINTS_BOARD, at, period }: BoardChoiceDto,
    @CurrentCaller() reader: Caller | undefined,
    @CallerGone() gone: AbortSignal,
  ): Promise<AnyRow> {
    const query = new GetLeaderboard({
      league,
      label,
      wanted: { limit: 1, at, period },
      reader,
      signal: gone,
    });
    const [winner] = (await this.queries.execute(query)).items;
    const advice = label === POINTS_BOARD ? 'Add a player.' : 'Ask again once somebody is on it.';
    if (!winner) throw new Refusal('no-winner', `There is no winner: the board is empty. ${advice}`);
    return winner;
  }

  @Get('export')
  @Operation('read', 'The whole board at one position, which the header Ledger-Position gives', {
    examples: {
      'text/plain': 'Lisa Smith\n16 13 2 1 105\nJohn Doe\n5 4 0 1 70\n',
      'text/csv': 'Name,Played,Won,Lost,Tied,Points,Rank,Win rate\r\nLisa Smith,16,13,2,1,105,1,81.2\r\n',
      [GRADEBOOK_FORMATS['gradebook.xlsx'].contentType]: 'A workbook',
    },
    answer: ExportedBoard,
    refusals: ['snapshot-not-found', 'board-not-found', 'limit-exceeded'],
  })
  exportBoard(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: ExportDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.sendFile(
      reply,
      new ExportBoard({ league, wanted, reader: reply.request.caller, signal: callerGone(reply) }),
    );
  }

  @Get('changes')
  @Operation('read', 'Everybody who was on either of two boards, and why their points moved', {
    answer: Changes,
    examples: { 'text/csv': 'Name,Former name,Rank before,Rank after,…\r\n' },
    refusals: ['snapshot-not-found', 'board-not-found'],
  })
  getChanges(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: ChangesDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.sendFile(reply, new GetChanges({ league, wanted, signal: callerGone(reply) }));
  }

  @Post('snapshots')
  @Operation('inspect', 'Give the board at one position a label', {
    writes: Snapshot,
    refusals: ['snapshot-exists', 'snapshot-not-found'],
  })
  takeSnapshot(
    @CurrentContext() context: CallerContext,
    @CurrentLeague() league: OpenLeague,
    @Body() wanted: SnapshotDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonResponse> {
    return this.shares.during(reply, 'boards', () =>
      this.commands.execute(new TakeSnapshot(context, league, wanted)),
    );
  }

  @Get('snapshots')
  @Operation('read', 'The snapshots, oldest first', { answer: paged(Snapshot), sameForAll: true })
  listSnapshots(@CurrentLeague() league: OpenLeague, @Query() paging: PagingDto): Promise<Page<Snapshot>> {
    return this.queries.execute(new ListSnapshots({ league, paging }));
  }

  private sendFile(reply: FastifyReply, query: ExportBoard | GetChanges): Promise<void> {
    return this.shares.during(reply, 'transfers', async () => {
      const file = await this.queries.execute(query);
      const chunks = spooled(file.chunks, (job) => this.shares.during(reply, 'boards', job));
      await sendDownload(reply, { ...file, chunks });
    });
  }
}
