import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class ConfirmResult extends ruleCommand('ConfirmResult') {}

@CommandHandler(ConfirmResult)
export class ConfirmResultHandler extends GameHandler {}
