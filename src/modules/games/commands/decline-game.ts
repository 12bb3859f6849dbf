import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class DeclineGame extends ruleCommand('DeclineGame') {}

@CommandHandler(DeclineGame)
export class DeclineGameHandler extends GameHandler {}
