import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class CallOffSeason extends ruleCommand('CallOffSeason') {}

@CommandHandler(CallOffSeason)
export class CallOffSeasonHandler extends RuleHandler {}
