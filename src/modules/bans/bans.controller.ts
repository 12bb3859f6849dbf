import { Body, Controller, Delete, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { BanDto, BanPlayer } from './commands/ban-player.js';
import { LiftBan } from './commands/lift-ban.js';

@ApiTags('Players')
@Controller('v1/leagues/:slug/players/:id/bans')
export class BansController {
  constructor(private readonly commands: CommandBus) {}

  @Post()
  @Operation('organise', 'Ban a player from play and from every board', {
    writes: true,
    refusals: ['player-not-found', 'player-banned'],
  })
  banPlayer(
    @CurrentContext() context: CallerContext,
    @CurrentLeague() league: OpenLeague,
    @IdParam('player') playerId: string,
    @Body() ban: BanDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new BanPlayer(context, league, playerId, ban));
  }

  @Delete()
  @Operation('organise', 'Lift a ban', { writes: true, refusals: ['player-not-found', 'not-banned'] })
  liftBan(
    @CurrentContext() context: CallerContext,
    @IdParam('player') playerId: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new LiftBan(context, { playerId }));
  }
}
