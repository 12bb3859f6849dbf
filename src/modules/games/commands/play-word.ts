import { CommandHandler } from '@nestjs/cqrs';
import { playWord } from '../../../domain/games/built-in/word-zap.js';
import { Text } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { LONGEST_MOVE, TurnDto } from '../dto/acting.dto.js';
import { GameHandler } from '../game-handler.js';

export class WordDto extends TurnDto {
  @Text(1, LONGEST_MOVE, { description: "A word from the rack's letters.", example: 'hair' })
  word!: string;
}

export class PlayWord extends ruleCommand(playWord.type) {}

@CommandHandler(PlayWord)
export class PlayWordHandler extends GameHandler {}
