import { CommandHandler } from '@nestjs/cqrs';
import { LIMITS } from '../../../domain/limits.js';
import { Field, unless, WholeNumber } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { ActingDto } from '../../games/index.js';
import { TournamentHandler } from '../tournament-handler.js';

export class AbsenceDto extends ActingDto {
  @WholeNumber(1, LIMITS.entrants, { description: 'The present round, or one to come.', example: 2 })
  round!: number;

  @Field(
    { description: '0 by default. Only an organiser gives 0.5.', optional: true },
    {
      schema: { type: 'number', enum: [0, 0.5] },
      fault: unless((points) => points === 0 || points === 0.5, 'must be 0 or 0.5'),
    },
  )
  points?: number;
}

export class NoteAbsence extends ruleCommand('NoteAbsence') {}

@CommandHandler(NoteAbsence)
export class NoteAbsenceHandler extends TournamentHandler {}
