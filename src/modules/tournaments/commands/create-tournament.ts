import { CommandHandler } from '@nestjs/cqrs';
import type { JsonObject } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { MOST_SEATS_AT_A_TABLE, SCORINGS, TOURNAMENT_FORMATS } from '../../../domain/tournaments/records.js';
import { Flag, Instant, Name, OneOf, PlayerIds, Slug, WholeNumber } from '../../../http/fields.js';
import { ruleCommand } from '../../../http/rule-command.js';
import { OwnJson } from '../../games/index.js';
import { TournamentHandler } from '../tournament-handler.js';

export class TournamentDto {
  @Slug({ description: 'It is in the chain, and can never be erased.', example: 'spring' })
  label!: string;

  @Name({ description: 'It is in the chain too.', example: 'Spring Open', optional: true })
  title?: string;

  @Flag({ description: 'Only `POST /starts` opens a round.', optional: true })
  hold?: boolean;

  @Slug({
    description: "Any game that can have `seats` seats, or one of the league's `outsideGames`.",
    example: 'rock-paper-scissors-duel',
  })
  kind!: string;

  @OneOf(TOURNAMENT_FORMATS, { description: 'Who meets whom.', example: 'swiss' })
  format!: (typeof TOURNAMENT_FORMATS)[number];

  @OneOf(SCORINGS, {
    description:
      "`results` by default. `scores` ranks by the sum of the games' scores, in a game that the service runs.",
    optional: true,
  })
  scoring?: (typeof SCORINGS)[number];

  @WholeNumber(2, MOST_SEATS_AT_A_TABLE, {
    description: '2 by default. Only a Swiss takes more.',
    optional: true,
  })
  seats?: number;

  @PlayerIds(LIMITS.entrants, { description: 'The first entrants, in seeding order.', optional: true })
  playerIds?: string[];

  @WholeNumber(1, LIMITS.entrants, {
    description: 'For a Swiss: by default, as many as a knockout would need.',
    optional: true,
  })
  rounds?: number;

  @WholeNumber(1, LIMITS.gamesPerPairing, { description: '1 by default.', optional: true })
  gamesPerPairing?: number;

  @OwnJson({ description: "The game's own options.", optional: true })
  terms?: JsonObject;

  @WholeNumber(1, LIMITS.turnSeconds, { description: "The league's by default.", optional: true })
  turnSeconds?: number;

  @Instant({ description: 'When it starts by itself.', optional: true })
  startsAt?: string;
}

export class CreateTournament extends ruleCommand('CreateTournament') {}

@CommandHandler(CreateTournament)
export class CreateTournamentHandler extends TournamentHandler {}
