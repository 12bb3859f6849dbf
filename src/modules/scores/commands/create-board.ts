import { CommandHandler } from '@nestjs/cqrs';
import { LIMITS } from '../../../domain/limits.js';
import { DEFAULT_TERMS } from '../../../domain/scores/boards.js';
import { PERIOD_KINDS, type PeriodKind } from '../../../domain/scores/periods.js';
import { type BoardTerms, KEEPS, ORDERS, SHOWS } from '../../../domain/scores/records.js';
import { OneOf, Slug, WholeNumber } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { BoardChangesDto, BoardHandler } from './change-board.js';

function about(
  term: keyof typeof DEFAULT_TERMS,
  description: string,
): { description: string; optional: true } {
  return { description: `${description} \`${DEFAULT_TERMS[term]}\` by default.`, optional: true };
}

export class NewBoardDto extends BoardChangesDto {
  @Slug({ description: 'Its label, which no other board or kind of game has.', example: 'level-1' })
  board!: string;

  @OneOf(ORDERS, about('order', 'Which values rank first.'))
  order?: BoardTerms['order'];

  @OneOf(KEEPS, about('keep', "What a player's runs come to."))
  keep?: BoardTerms['keep'];

  @OneOf(PERIOD_KINDS, {
    description: "It begins anew by the league's `timeZone`. Weeks begin on Monday.",
    optional: true,
  })
  period?: PeriodKind;

  @WholeNumber(0, LIMITS.scoreDecimals, about('decimals', 'A value with more is refused.'))
  decimals?: number;

  @OneOf(SHOWS, about('show', '`time` shows 61.532 as 1:01.532.'))
  show?: BoardTerms['show'];
}

export class CreateBoard extends ruleCommand('CreateBoard') {}

@CommandHandler(CreateBoard)
export class CreateBoardHandler extends BoardHandler {}
