import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type LeagueSettings, SETTINGS, settingsOf } from '../../../domain/leagues/settings.js';
import { leagueOf } from '../../../domain/state.js';
import { Directory } from '../../../event-store/directory.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { Applied, CommandContext, JsonResponse, Submission } from '../../../event-store/submission.js';
import { Echoed, Name, Slug } from '../../../http/fields.js';
import { SchemaField } from '../../../http/schema-field.js';
import { saltText } from '../../../proofs/node/texts.js';
import type { League } from '../dto/league.dto.js';
import { countAbove } from '../ranks.js';

/** Gives a DTO a field for each setting. */
export function TakesSettings(...except: (keyof LeagueSettings)[]): ClassDecorator {
  return ({ prototype }) => {
    for (const [name, { shape, description, default: usual, example = usual }] of Object.entries(SETTINGS)) {
      if (!(except as string[]).includes(name))
        SchemaField(shape, { description, example, optional: true })(prototype as object, name);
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

export async function leagueAnswer(slug: string, applied: Applied): Promise<League> {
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

export type SettingChanges = Partial<LeagueSettings> & { title?: string | null };

export function configuring(
  type: 'CreateLeague' | 'ConfigureLeague',
  context: CommandContext,
  { title, ...settings }: SettingChanges,
): Submission {
  const text = typeof title === 'string' ? saltText(title) : undefined;
  return {
    context,
    command: { type, settings, titleDigest: text?.digest ?? title },
    texts: text && [text],
    answer: (applied) => leagueAnswer(context.league, applied),
  };
}

export class CreateLeague extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly settings: SettingChanges = {},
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

  async execute({ context, settings }: CreateLeague): Promise<JsonResponse> {
    await this.directory.reserve(context.league);
    return this.ledger.submit(configuring('CreateLeague', context, settings));
  }
}
