import { CommandHandler } from '@nestjs/cqrs';
import { type Hand, HANDS, throwHand } from '../../../domain/games/built-in/rock-paper-scissors.js';
import { OneOf } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { TurnDto } from '../dto/acting.dto.js';
import { GameHandler } from '../game-handler.js';

export class ThrowDto extends TurnDto {
  @OneOf(HANDS, { description: 'The hand to throw.', example: 'rock' })
  hand!: Hand;
}

export class ThrowHand extends ruleCommand(throwHand.type) {}

@CommandHandler(ThrowHand)
export class ThrowHandHandler extends GameHandler {}
