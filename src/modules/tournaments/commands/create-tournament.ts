import { CommandHandler } from '@nestjs/cqrs';
import type { JsonObject } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { TOURNAMENT_FORMATS } from '../../../domain/tournaments/records.js';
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
    description: "Any game that can have two seats, or one of the league's `outsideGames`.",
    example: 'rock-paper-scissors-duel',
  })
  kind!: string;

  @OneOf(TOURNAMENT_FORMATS, { description: 'Who meets whom.', example: 'swiss' })
  format!: (typeof TOURNAMENT_FORMATS)[number];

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
