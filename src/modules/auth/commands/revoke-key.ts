import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class RevokeKey extends ruleCommand('RevokeKey') {}

@CommandHandler(RevokeKey)
export class RevokeKeyHandler extends RuleHandler {}
