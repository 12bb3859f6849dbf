import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { PlayersModule } from '../players/index.js';
import { CODES } from './codes.js';
import { InviteHandler } from './commands/invite.js';
import { JoinLeagueHandler } from './commands/join-league.js';
import { RevokeInvitationHandler } from './commands/revoke-invitation.js';
import { InvitationsController } from './invitations.controller.js';
import { INVITATION_ROWS } from './invitations.projection.js';
import { ListInvitationsHandler } from './queries/list-invitations.js';
import { WrongCodes } from './wrong-codes.js';

@Module({
  imports: [PlayersModule],
  controllers: [InvitationsController],
  providers: [WrongCodes, InviteHandler, RevokeInvitationHandler, ListInvitationsHandler, JoinLeagueHandler],
})
@Owns({ projections: [INVITATION_ROWS], tables: [CODES] })
export class InvitationsModule {}
