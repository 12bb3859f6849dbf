import { Command, CommandHandler } from '@nestjs/cqrs';
import type { League } from '../client/contract.js';
import { Flag, Slug, WholeNumber } from '../http/fields.js';
import { countAbove } from '../leaderboard/ranks.js';
import { Directory } from '../ledger/directory.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Later, Origin, Outcome } from '../ledger/submission.js';
import type { LeagueSettings } from '../rules/events.js';
import { DEFAULT_SETTINGS, settingsOf } from '../rules/league.js';
import { LIMITS } from '../rules/limits.js';
import { leagueOf } from '../rules/state.js';

class SettingsDto {
  @Flag({ description: 'Whether it can be read with no key.', example: true, optional: true })
  public?: boolean;

  @WholeNumber(0, LIMITS.points, { description: "A new player's points.", example: 100, optional: true })
  startingPoints?: number;

  @WholeNumber(1, LIMITS.turnSeconds, {
    description: 'The time for each turn.',
    example: 86400,
    optional: true,
  })
  turnSeconds?: number;
}

export class NewLeagueDto extends SettingsDto {
  @Slug({
    description: 'Its name in addresses. It is in the chain, and can never be erased.',
    example: 'chess-club',
  })
  slug!: string;
}

export class LeagueChangesDto extends SettingsDto {
  @Flag({ description: 'A closed league takes no new bids.', example: false, optional: true })
  closed?: boolean;
}

function leagueAnswer(slug: string, outcome: Outcome): Later<League> {
  const settings = settingsOf(leagueOf(outcome.state));
  const players = countAbove(-1, outcome);
  return async (views) => ({ slug, ...settings, players: await players(views), head: outcome.receipt });
}

export class CreateLeague extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly settings: Partial<LeagueSettings> = {},
  ) {
    super();
  }
}

@CommandHandler(CreateLeague)
export class CreateLeagueHandler {
  constructor(
    private readonly ledger: Ledger,
    private readonly directory: Directory,
  ) {}

  async execute({ origin, settings }: CreateLeague): Promise<Answer> {
    await this.directory.reserve(origin.league);
    return this.ledger.submit(origin, {
      command: { type: 'CreateLeague', settings: settingsOf(DEFAULT_SETTINGS, settings) },
      answer: (outcome) => leagueAnswer(origin.league, outcome),
    });
  }
}

export class ConfigureLeague extends Command<Answer> {
  constructor(
    readonly origin: Origin,
    readonly settings: Partial<LeagueSettings>,
  ) {
    super();
  }
}

@CommandHandler(ConfigureLeague)
export class ConfigureLeagueHandler {
  constructor(private readonly ledger: Ledger) {}

  execute({ origin, settings }: ConfigureLeague): Promise<Answer> {
    return this.ledger.submit(origin, {
      command: { type: 'ConfigureLeague', settings },
      answer: (outcome) => leagueAnswer(origin.league, outcome),
    });
  }
}
