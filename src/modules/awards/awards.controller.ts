import { Body, Controller, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type CallerEnvelope, TheEnvelope, TheId } from '../http/caller.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { AwardDto, GiveAward, TopUp } from './awards.js';

@ApiTags('Players')
@Controller()
export class AwardsController {
  constructor(private readonly commands: CommandBus) {}

  @Route('POST', `${LEAGUE_PATH}/players/:id/awards`, {
    summary: 'Add points, or raise them to a high score, once for each `ref`',
    need: 'score',
    writes: true,
    answer: { json: receipted('Player') },
    refusals: ['player-not-found', 'league-closed', 'limit-exceeded'],
  })
  @ApiResponse({ status: 200, description: 'It had been paid already', schema: receipted('Player') })
  async giveAward(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('player') id: string,
    @Body() award: AwardDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Answer> {
    const { answer, wasPaid } = await this.commands.execute(new GiveAward(envelope, id, award));
    if (wasPaid) reply.status(200);
    return answer;
  }

  @Route('POST', `${LEAGUE_PATH}/players/:id/top-ups`, {
    summary: "Go back up to the league's `topUp`, once in any 24 hours",
    need: 'play',
    writes: true,
    answer: { json: receipted('Player') },
    refusals: ['player-not-found', 'league-closed', 'no-top-up'],
  })
  topUp(@TheEnvelope() envelope: CallerEnvelope, @TheId('player') id: string): Promise<Answer> {
    return this.commands.execute(new TopUp(envelope, id));
  }
}
