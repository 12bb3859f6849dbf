import { CommandHandler } from '@nestjs/cqrs';
import { passTurn } from '../../../domain/games/built-in/word-zap.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { GameHandler } from '../game-handler.js';

export class PassTurn extends ruleCommand(passTurn.type) {}

@CommandHandler(PassTurn)
export class PassTurnHandler extends GameHandler {}
