import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { saltText } from '../chain/texts.js';
import type { League } from '../client/contract.js';
import { Echoed, Name, Slug } from '../http/fields.js';
import { Fitting } from '../http/fitting.js';
import { Directory } from '../ledger/directory.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Applied, Envelope, Submission } from '../ledger/submission.js';
import { countAbove } from '../ranks/ranks.js';
import { type LeagueSettings, SETTINGS, settingsOf } from '../rules/settings.js';
import { leagueOf } from '../rules/state.js';

/** Gives a DTO a field for each setting. */
function TakesSettings(...except: (keyof LeagueSettings)[]): ClassDecorator {
  return ({ prototype }) => {
    for (const [name, { shape, description, default: usual, example = usual }] of Object.entries(SETTINGS)) {
      if (!(except as string[]).includes(name))
        Fitting(shape, { description, example, optional: true })(prototype as object, name);
    }
  };
}

@TakesSettings('closed')
export class NewLeagueDto {
  @Slug({
    description: 'Its name in addresses. It is in the chain, and can never be erased.',
    example: 'chess-club',
  })
  slug!: string;

  @Name({ description: 'Its name for people.', example: 'Chess club', optional: true })
  title?: string;

  @Echoed()
  verifierKey?: string;
}

@TakesSettings()
export class LeagueChangesDto {
  @Name({ description: 'Its name for people.', optional: true, nullable: true })
  title?: string | null;

  @Echoed()
  verifierKey?: string;
}

async function leagueAnswer(slug: string, applied: Applied): Promise<League> {
  const league = leagueOf(applied.state);
  return {
    slug,
    title: league.title,
    season: league.season && { label: league.season.label, endsAt: league.season.endsAt },
    ...settingsOf(league),
    players: await countAbove(-1, applied),
    head: applied.receipt,
    verifierKey: applied.signing.verifierKey,
  };
}

type Changes = Partial<LeagueSettings> & { title?: string | null };

function configuring(
  type: 'CreateLeague' | 'ConfigureLeague',
  envelope: Envelope,
  { title, ...settings }: Changes,
): Submission {
  const text = typeof title === 'string' ? saltText(title) : undefined;
  return {
    envelope,
    command: { type, settings, titleDigest: text?.digest ?? title },
    texts: text && [text],
    answer: (applied) => leagueAnswer(envelope.league, applied),
  };
}

export class CreateLeague extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly settings: Changes = {},
  ) {
    super();
  }
}

@CommandHandler(CreateLeague)
export class CreateLeagueHandler implements ICommandHandler<CreateLeague> {
  constructor(
    private readonly ledger: Ledger,
    private readonly directory: Directory,
  ) {}

  async execute({ envelope, settings }: CreateLeague): Promise<Answer> {
    await this.directory.reserve(envelope.league);
    return this.ledger.submit(configuring('CreateLeague', envelope, settings));
  }
}

export class ConfigureLeague extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly settings: Changes,
  ) {
    super();
  }
}

@CommandHandler(ConfigureLeague)
export class ConfigureLeagueHandler implements ICommandHandler<ConfigureLeague> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, settings }: ConfigureLeague): Promise<Answer> {
    return this.ledger.submit(configuring('ConfigureLeague', envelope, settings));
  }
}
