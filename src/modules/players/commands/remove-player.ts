import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand, RuleHandler } from '../../../http/rule-command.js';

export class RemovePlayer extends ruleCommand('RemovePlayer') {}

@CommandHandler(RemovePlayer)
export class RemovePlayerHandler extends RuleHandler {}
