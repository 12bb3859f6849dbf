import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class RejectResult extends ruleCommand('RejectResult') {}

@CommandHandler(RejectResult)
export class RejectResultHandler extends GameHandler {}
