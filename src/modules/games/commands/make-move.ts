import { CommandHandler } from '@nestjs/cqrs';
import type { JsonObject } from '../../../domain/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { OwnJson, TurnDto } from '../dto/acting.dto.js';
import { GameHandler } from '../game-handler.js';

export class MoveDto extends TurnDto {
  @OwnJson({
    description: "The game's own JSON, such as `{hand}`, `{guess}`, `{word}` or `{pass: true}`.",
    example: { guess: '012' },
  })
  move!: JsonObject;
}

export class MakeMove extends ruleCommand('MakeMove') {}

@CommandHandler(MakeMove)
export class MakeMoveHandler extends GameHandler {}
