import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class RevokeInvitation extends ruleCommand('RevokeInvitation') {}

@CommandHandler(RevokeInvitation)
export class RevokeInvitationHandler extends RuleHandler {}
