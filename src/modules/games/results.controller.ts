import { Body, Controller, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { RefusalCode } from '../../domain/refusal.js';
import type { JsonResponse } from '../../event-store/submission.js';
import { type CallerContext, CurrentContext, IdParam } from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { ConfirmResult } from './commands/confirm-result.js';
import { EnterResult, ResultDto } from './commands/enter-result.js';
import { RejectResult } from './commands/reject-result.js';
import { Game } from './dto/game.dto.js';

const OF_A_REPORT: RefusalCode[] = [
  'game-not-found',
  'player-not-found',
  'game-over',
  'wrong-game',
  'not-seated',
  'not-your-turn',
];

@ApiTags('Games')
@Controller('v1/leagues/:slug')
export class ResultsController {
  constructor(private readonly commands: CommandBus) {}

  @Post('results')
  @Operation(
    'report',
    "Enter the result of a game played elsewhere. A player's report waits to be confirmed",
    {
      writes: Game,
      refusals: [
        'player-not-found',
        'game-not-offered',
        'league-closed',
        'limit-exceeded',
        'tournament-not-found',
        'wrong-game',
        'not-paired',
      ],
    },
  )
  enterResult(@CurrentContext() context: CallerContext, @Body() result: ResultDto): Promise<JsonResponse> {
    return this.commands.execute(new EnterResult(context, result));
  }

  @Post('games/:id/confirmations')
  @Operation('play', 'Confirm a reported result', { writes: Game, refusals: OF_A_REPORT })
  confirmResult(
    @CurrentContext() context: CallerContext,
    @IdParam('game') id: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new ConfirmResult(context, { gameId: id }));
  }

  @Post('games/:id/rejections')
  @Operation('play', 'Reject a reported result', { writes: Game, refusals: OF_A_REPORT })
  rejectResult(@CurrentContext() context: CallerContext, @IdParam('game') id: string): Promise<JsonResponse> {
    return this.commands.execute(new RejectResult(context, { gameId: id }));
  }
}
