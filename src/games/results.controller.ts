import { Body, Controller } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { type CallerEnvelope, TheEnvelope, TheId } from '../http/caller.js';
import { LEAGUE_PATH, Route, type RouteSpec } from '../http/route.js';
import { receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { AnswerReport, RecordResult, ResultDto } from './results.js';

const ON_A_REPORT: Omit<RouteSpec, 'summary'> = {
  need: 'play',
  writes: true,
  answer: { json: receipted('Game') },
  refusals: ['game-not-found', 'player-not-found', 'game-over', 'wrong-game', 'not-seated', 'not-your-turn'],
};

@ApiTags('Games')
@Controller()
export class ResultsController {
  constructor(private readonly commands: CommandBus) {}

  @Route('POST', `${LEAGUE_PATH}/results`, {
    summary: "Enter the result of a game played elsewhere. A player's report waits to be confirmed",
    need: 'report',
    writes: true,
    answer: { json: receipted('Game') },
    refusals: [
      'player-not-found',
      'game-not-offered',
      'league-closed',
      'limit-exceeded',
      'tournament-not-found',
      'wrong-game',
      'not-paired',
    ],
  })
  enterResult(@TheEnvelope() envelope: CallerEnvelope, @Body() result: ResultDto): Promise<Answer> {
    return this.commands.execute(new RecordResult(envelope, result));
  }

  @Route('POST', `${LEAGUE_PATH}/games/:id/confirmations`, {
    summary: 'Confirm a reported result',
    ...ON_A_REPORT,
  })
  confirmResult(@TheEnvelope() envelope: CallerEnvelope, @TheId('game') id: string): Promise<Answer> {
    return this.commands.execute(new AnswerReport(envelope, id, 'ConfirmResult'));
  }

  @Route('POST', `${LEAGUE_PATH}/games/:id/rejections`, {
    summary: 'Reject a reported result',
    ...ON_A_REPORT,
  })
  rejectResult(@TheEnvelope() envelope: CallerEnvelope, @TheId('game') id: string): Promise<Answer> {
    return this.commands.execute(new AnswerReport(envelope, id, 'RejectResult'));
  }
}
