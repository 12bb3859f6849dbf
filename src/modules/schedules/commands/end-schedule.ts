import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class EndSchedule extends ruleCommand('EndSchedule') {}

@CommandHandler(EndSchedule)
export class EndScheduleHandler extends RuleHandler {}
