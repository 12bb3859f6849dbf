import { CommandHandler } from '@nestjs/cqrs';
import { submitGuess } from '../../../domain/games/built-in/code-break.js';
import { Text } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { LONGEST_MOVE, TurnDto } from '../dto/acting.dto.js';
import { GameHandler } from '../game-handler.js';

export class GuessDto extends TurnDto {
  @Text(0, LONGEST_MOVE, { description: 'Three different digits.', example: '012' })
  guess!: string;
}

export class SubmitGuess extends ruleCommand(submitGuess.type) {}

@CommandHandler(SubmitGuess)
export class SubmitGuessHandler extends GameHandler {}
