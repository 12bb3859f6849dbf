import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { PlayersModule } from '../players/players.module.js';
import { InvitationsController } from './invitations.controller.js';
import { InviteHandler, ListInvitationsHandler, RevokeInvitationHandler } from './invitations.js';
import { INVITATION_ROWS } from './invitations.projection.js';
import { JoinLeagueHandler } from './join.js';
import { WrongCodes } from './wrong-codes.js';

@Module({
  imports: [PlayersModule],
  controllers: [InvitationsController],
  providers: [WrongCodes, InviteHandler, RevokeInvitationHandler, ListInvitationsHandler, JoinLeagueHandler],
})
export class InvitationsModule {
  constructor(projections: Projections) {
    projections.register(INVITATION_ROWS);
  }
}
