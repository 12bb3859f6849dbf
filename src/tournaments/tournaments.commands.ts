import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { NewTournament, Receipted } from '../client/contract.js';
import { OwnJson } from '../games/games.dto.js';
import { Ids, Instant, OneOf, Slug, WholeNumber } from '../http/fields.js';
import { answerJson } from '../ledger/answers.js';
import { Directory } from '../ledger/directory.js';
import { Ledger } from '../ledger/ledger.js';
import { Answer, type Envelope } from '../ledger/submission.js';
import type { JsonObject } from '../rules/fields.js';
import { LIMITS } from '../rules/limits.js';
import type { Command as RuleCommand } from '../rules/rulebook.js';
import { TOURNAMENT_FORMATS } from '../rules/tournaments/records.js';
import { Director } from './director.js';
import { TournamentReader } from './tournament-reader.js';

export class TournamentDto implements NewTournament {
  @Slug({ description: 'It is in the chain, and can never be erased.', example: 'spring' })
  label!: string;

  @Slug({
    description: "Any game that can have two seats, or one of the league's `outsideGames`.",
    example: 'rock-paper-scissors-duel',
  })
  kind!: string;

  @OneOf(TOURNAMENT_FORMATS, { description: 'Who meets whom.', example: 'swiss' })
  format!: NewTournament['format'];

  @Ids(LIMITS.entrants, { description: 'The first entrants, in seeding order.', optional: true })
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

export class ChangeTournament extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly command: Extract<RuleCommand, { type: `${string}Tournament` }>,
  ) {
    super();
  }
}

@CommandHandler(ChangeTournament)
export class ChangeTournamentHandler implements ICommandHandler<ChangeTournament> {
  constructor(
    private readonly ledger: Ledger,
    private readonly directory: Directory,
    private readonly director: Director,
    private readonly reader: TournamentReader,
  ) {}

  /** The answer is read afterwards, so that it has the games that a start or a withdrawal led to. */
  async execute({ envelope, command }: ChangeTournament): Promise<Answer> {
    const { json, replayed } = await this.ledger.submit({ envelope, command });
    const { receipt } = JSON.parse(json) as Receipted;
    return this.directory.withLeague(envelope.league, async (leagueId) => {
      // The command is durable, and the director's routine reports and mends whatever fails here.
      await this.director.direct({ leagueId, slug: envelope.league }, command.label).catch(() => undefined);
      const body = await this.reader.body(leagueId, await this.reader.record(leagueId, command.label));
      return new Answer(answerJson(body, JSON.stringify(receipt)), replayed);
    });
  }
}
