import { Body, Controller, Ip, Query, Req } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { Invitation, Page } from '../client/contract.js';
import {
  type CallerEnvelope,
  idempotencyOf,
  type OpenLeague,
  TheEnvelope,
  TheId,
  TheLeague,
} from '../http/caller.js';
import { PagingDto } from '../http/paging.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { pageOfSchema, receipted } from '../http/schemas.js';
import type { Answer } from '../ledger/submission.js';
import { codeHash, newCode } from './codes.js';
import { InvitationDto, Invite, ListInvitations, RevokeInvitation } from './invitations.js';
import { JoinDto, JoinLeague } from './join.js';
import { WrongCodes } from './wrong-codes.js';

const INVITATIONS = `${LEAGUE_PATH}/invitations`;
/** Callers with no key share one scope, and a repeat is given a key. */
const SHORTEST_IDEMPOTENCY_KEY = 32;

@ApiTags('Access')
@Controller()
export class InvitationsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly wrongCodes: WrongCodes,
  ) {}

  @Route('POST', INVITATIONS, {
    summary: 'Make a code by which players join, which is shown this once',
    need: 'organise',
    writes: true,
    answer: { json: receipted('Invitation') },
  })
  invite(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheLeague() league: OpenLeague,
    @Body() terms: InvitationDto,
    @Ip() address: string,
  ): Promise<Answer> {
    const code = newCode();
    this.wrongCodes.noteRight(address, codeHash(code));
    return this.commands.execute(new Invite(envelope, league, terms, code));
  }

  @Route('GET', INVITATIONS, {
    summary: 'The invitations in force',
    need: 'inspect',
    answer: { json: pageOfSchema('Invitation') },
  })
  listInvitations(@TheLeague() league: OpenLeague, @Query() paging: PagingDto): Promise<Page<Invitation>> {
    return this.queries.execute(new ListInvitations(league, paging));
  }

  @Route('DELETE', `${INVITATIONS}/:id`, {
    summary: 'Revoke an invitation. Those who joined by it stay',
    need: 'organise',
    writes: true,
    answer: { json: receipted() },
    refusals: ['invitation-not-found'],
  })
  revokeInvitation(
    @TheEnvelope() envelope: CallerEnvelope,
    @TheId('invitation') id: string,
  ): Promise<Answer> {
    return this.commands.execute(new RevokeInvitation(envelope, id));
  }

  @Route('POST', '/v1/joins', {
    summary: 'Join a league by a code. A repeat revokes the first key, and gives another',
    need: 'maybe-key',
    writes: true,
    answer: { json: receipted('Joined') },
    refusals: ['invitation-not-found', 'player-exists'],
  })
  joinLeague(@Body() join: JoinDto, @Req() request: FastifyRequest): Promise<Answer> {
    const idempotency = idempotencyOf(request, 'system', undefined, SHORTEST_IDEMPOTENCY_KEY);
    return this.commands.execute(new JoinLeague(join, request.ip, idempotency));
  }
}
