import { Body, Controller, Delete, Get, Post, Query, Req } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  idempotencyOf,
  IdParam,
  type OpenLeague,
} from '../../http/caller.js';
import { type Page, paged, PagingDto } from '../../http/paging.js';
import { Operation } from '../../http/route.js';
import { newCode } from './codes.js';
import { InvitationDto, Invite } from './commands/invite.js';
import { JoinDto, JoinLeague } from './commands/join-league.js';
import { RevokeInvitation } from './commands/revoke-invitation.js';
import { Invitation, Joined } from './dto/invitation.dto.js';
import { ListInvitations } from './queries/list-invitations.js';

/** Callers with no key share one scope, and a repeat is given a key. */
const SHORTEST_IDEMPOTENCY_KEY = 32;

@ApiTags('Access')
@Controller('v1')
export class InvitationsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('leagues/:slug/invitations')
  @Operation('organise', 'Make a code by which players join, which is shown this once', {
    writes: Invitation,
  })
  invite(
    @CurrentContext() context: CallerContext,
    @CurrentLeague() league: OpenLeague,
    @Body() terms: InvitationDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new Invite(context, league, terms, newCode()));
  }

  @Get('leagues/:slug/invitations')
  @Operation('inspect', 'The invitations in force', { answer: paged(Invitation) })
  listInvitations(
    @CurrentLeague() league: OpenLeague,
    @Query() paging: PagingDto,
  ): Promise<Page<Invitation>> {
    return this.queries.execute(new ListInvitations({ league, paging }));
  }

  @Delete('leagues/:slug/invitations/:id')
  @Operation('organise', 'Revoke an invitation. Those who joined by it stay', {
    writes: true,
    refusals: ['invitation-not-found'],
  })
  revokeInvitation(
    @CurrentContext() context: CallerContext,
    @IdParam('invitation') id: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new RevokeInvitation(context, { invitationId: id }));
  }

  @Post('joins')
  @Operation('maybe-key', 'Join a league by a code. A repeat revokes the first key, and gives another', {
    writes: Joined,
    refusals: ['invitation-not-found', 'player-exists', 'league-closed', 'limit-exceeded'],
  })
  joinLeague(@Body() join: JoinDto, @Req() request: FastifyRequest): Promise<JsonResponse> {
    const idempotency = idempotencyOf(request, 'system', undefined, SHORTEST_IDEMPOTENCY_KEY);
    return this.commands.execute(new JoinLeague(join, request.ip, idempotency));
  }
}
