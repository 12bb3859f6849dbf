import { Body, Controller, Post, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { REFUSALS_OF_A_VOID } from '../../domain/games/voids.js';
import { invalidField, Refusal } from '../../domain/refusal.js';
import type { JsonResponse } from '../../event-store/submission.js';
import { callerGone } from '../../http/caller-gone.js';
import { type CallerContext, CurrentContext, CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { VoidGames } from './commands/void-games.js';
import { choiceIn, VoidsDto } from './dto/void-request.dto.js';
import { Voids } from './dto/voids.dto.js';
import { PreviewVoids } from './queries/preview-voids.js';

@ApiTags('Games')
@Controller('v1/leagues/:slug')
export class VoidsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Post('voids')
  @Operation('inspect', 'Void many games, all or none, or ask what that would do. Auditors may only ask', {
    writes: Voids,
    refusals: [...REFUSALS_OF_A_VOID, 'player-not-found', 'tournament-not-found', 'snapshot-not-found'],
  })
  @ApiResponse({ status: 200, description: 'A dry run' })
  async voidGames(
    @CurrentContext() context: CallerContext,
    @CurrentLeague() league: OpenLeague,
    @Body() body: VoidsDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JsonResponse> {
    const { note, partial, dryRun } = body;
    const choice = await choiceIn(body);
    const signal = callerGone(reply);
    if (dryRun) {
      reply.status(200);
      const query = new PreviewVoids({ league, choice, partial, signal });
      return this.shares.during(reply, 'boards', () => this.queries.execute(query));
    }
    if (context.caller.role === 'auditor')
      throw new Refusal('forbidden', "This key's role is auditor, so it may only ask for a dry run.");
    if (note === undefined) throw invalidField('note', 'note is required, except in a dry run.');
    const command = new VoidGames(context, league, { choice, note, private: body.private, partial }, signal);
    return this.shares.during(reply, 'boards', () => this.commands.execute(command));
  }
}
