import { CommandHandler } from '@nestjs/cqrs';
import { LIMITS } from '../../../domain/limits.js';
import { Flag, Instant, Name, PlayerIds, WholeNumber } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class TournamentChangeDto {
  @Name({ description: 'It is in the chain, and can never be erased.', optional: true, nullable: true })
  title?: string | null;

  @Flag({ description: 'Only `POST /starts` opens a round.', optional: true })
  hold?: boolean;

  @PlayerIds(LIMITS.entrants, {
    description: 'Before the start: the entrants, in seeding order.',
    optional: true,
  })
  playerIds?: string[];

  @Instant({ description: 'Before the start: when it starts by itself.', optional: true, nullable: true })
  startsAt?: string | null;

  @WholeNumber(1, LIMITS.entrants, {
    description: 'For a Swiss, until its last round has opened.',
    optional: true,
  })
  rounds?: number;
}

export class ChangeTournament extends ruleCommand('ChangeTournament') {}

@CommandHandler(ChangeTournament)
export class ChangeTournamentHandler extends TournamentHandler {}
