import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { Player } from '../players/index.js';
import { AwardDto, GiveAward } from './commands/give-award.js';
import { TopUp } from './commands/top-up.js';
import { GetNextTopUp, NextTopUp } from './queries/get-next-top-up.js';

@ApiTags('Players')
@Controller('v1/leagues/:slug/players/:id')
export class AwardsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('awards')
  @Operation('score', 'Add points, or raise them to a high score, once for each `ref`', {
    writes: Player,
    refusals: ['player-not-found', 'player-banned', 'league-closed', 'limit-exceeded'],
  })
  @ApiResponse({ status: 200, description: 'It had been paid already' })
  async giveAward(
    @CurrentContext() context: CallerContext,
    @IdParam('player') id: string,
    @Body() award: AwardDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonResponse> {
    const { answer, wasPaid } = await this.commands.execute(new GiveAward(context, id, award));
    if (wasPaid) reply.status(200);
    return answer;
  }

  @Post('top-ups')
  @Operation('play', "Go back up to the league's `topUp`, once in any 24 hours", {
    writes: Player,
    refusals: ['player-not-found', 'league-closed', 'no-top-up'],
  })
  topUp(@CurrentContext() context: CallerContext, @IdParam('player') id: string): Promise<JsonResponse> {
    return this.commands.execute(new TopUp(context, id));
  }

  @Get('top-ups')
  @Operation('read', 'When a player may next top up', { answer: NextTopUp, refusals: ['player-not-found'] })
  getNextTopUp(@CurrentLeague() league: OpenLeague, @IdParam('player') playerId: string): Promise<NextTopUp> {
    return this.queries.execute(new GetNextTopUp({ league, playerId }));
  }
}
