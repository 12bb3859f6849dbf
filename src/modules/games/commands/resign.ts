import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class Resign extends ruleCommand('Resign') {}

@CommandHandler(Resign)
export class ResignHandler extends GameHandler {}
