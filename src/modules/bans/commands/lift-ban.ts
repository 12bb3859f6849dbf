import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class LiftBan extends ruleCommand('LiftBan') {}

@CommandHandler(LiftBan)
export class LiftBanHandler extends RuleHandler {}
