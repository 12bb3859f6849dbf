import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class JoinGame extends ruleCommand('JoinGame') {}

@CommandHandler(JoinGame)
export class JoinGameHandler extends GameHandler {}
