import { Body, Controller, Param, Patch, Post, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { UUID_PATTERN } from '../../domain/fields.js';
import { SLUG_PATTERN } from '../../domain/limits.js';
import { scoreBoardNotFound } from '../../domain/scores/records.js';
import { scoreNotFound } from '../../domain/scores/voids.js';
import type { JsonResponse } from '../../event-store/submission.js';
import { type CallerContext, CurrentContext } from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { BoardChangesDto, ChangeBoard } from './commands/change-board.js';
import { CreateBoard, NewBoardDto } from './commands/create-board.js';
import { RecordScore, RunDto } from './commands/record-score.js';
import { ScoreVoidDto, VoidScore } from './commands/void-score.js';
import { RecordedRun, Run } from './dto/run.dto.js';
import { ScoreBoardTerms } from './dto/score-board.dto.js';

@ApiTags('Scores')
@Controller('v1/leagues/:slug')
export class ScoringController {
  constructor(private readonly commands: CommandBus) {}

  @Post('boards')
  @Operation('organise', 'Create a score board', {
    writes: ScoreBoardTerms,
    refusals: ['board-exists', 'limit-exceeded'],
  })
  createBoard(@CurrentContext() context: CallerContext, @Body() terms: NewBoardDto): Promise<JsonResponse> {
    return this.commands.execute(new CreateBoard(context, terms));
  }

  @Patch('boards/:board')
  @Operation('organise', "Change a score board's title or bounds, or close it", {
    writes: ScoreBoardTerms,
    refusals: ['board-not-found', 'limit-exceeded'],
  })
  changeBoard(
    @CurrentContext() context: CallerContext,
    @Param('board') board: string,
    @Body() { title, min, max, closed }: BoardChangesDto,
  ): Promise<JsonResponse> {
    if (!SLUG_PATTERN.test(board)) throw scoreBoardNotFound('with this label');
    return this.commands.execute(new ChangeBoard(context, { board, title, min, max, closed }));
  }

  @Post('scores')
  @Operation('score', 'Record one run, on up to 20 boards', {
    writes: RecordedRun,
    refusals: [
      'player-not-found',
      'board-not-found',
      'player-banned',
      'board-closed',
      'league-closed',
      'limit-exceeded',
    ],
  })
  @ApiResponse({
    status: 200,
    description: 'Its `ref` had been recorded already, and this is the first answer',
  })
  async recordScore(
    @CurrentContext() context: CallerContext,
    @Body() run: RunDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonResponse> {
    const { answer, wasRecorded } = await this.commands.execute(new RecordScore(context, run));
    if (wasRecorded) reply.status(200);
    return answer;
  }

  @Post('scores/:id/voids')
  @Operation('organise', 'Void a run, as if it had never been sent', {
    writes: Run,
    refusals: ['score-not-found', 'not-voidable', 'limit-exceeded'],
  })
  voidScore(
    @CurrentContext() context: CallerContext,
    @Param() { id }: { id: string },
    @Body() reason: ScoreVoidDto,
  ): Promise<JsonResponse> {
    const scoreId = id.toLowerCase();
    if (!UUID_PATTERN.test(scoreId)) throw scoreNotFound('with this id');
    return this.commands.execute(new VoidScore(context, scoreId, reason));
  }
}
