import { Injectable } from '@nestjs/common';
import { CommandHandler } from '@nestjs/cqrs';
import { scoreBoardOf } from '../../../domain/scores/records.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse } from '../../../event-store/submission.js';
import { Field, Flag, Name, unless } from '../../../http/fields.js';
import { type RuleCommand, ruleCommand } from '../../../http/rule-command.js';
import { shownTerms } from '../dto/score-board.dto.js';

function Bound(description: string): PropertyDecorator {
  return Field(
    { description, optional: true, nullable: true },
    { schema: { type: 'number' }, fault: unless(Number.isFinite, 'must be a number') },
  );
}

export class BoardChangesDto {
  @Name({ description: 'Its name for people.', optional: true, nullable: true, example: 'Level 1' })
  title?: string | null;

  @Bound('The least value that a run may have.')
  min?: number | null;

  @Bound('The greatest value that a run may have.')
  max?: number | null;

  @Flag({ description: 'A closed board takes no scores.', optional: true })
  closed?: boolean;
}

export class ChangeBoard extends ruleCommand('ChangeBoard') {}

/** Answers with the board's terms. */
@Injectable()
export class BoardHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({
    context,
    command,
  }: RuleCommand<RuleCommand['command'] & { board: string }>): Promise<JsonResponse> {
    return this.ledger.submit({
      context,
      command,
      answer: ({ state }) => shownTerms(scoreBoardOf(state, command.board)),
    });
  }
}

@CommandHandler(ChangeBoard)
export class ChangeBoardHandler extends BoardHandler {}
