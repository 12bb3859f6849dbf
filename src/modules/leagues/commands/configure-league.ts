import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import { Echoed, Name } from '../../../http/fields.js';
import { configuring, type SettingChanges, TakesSettings } from './create-league.js';

@TakesSettings()
export class LeagueChangesDto {
  @Name({ description: 'Its name for people.', optional: true, nullable: true })
  title?: string | null;

  @Echoed()
  verifierKey?: string;
}

export class ConfigureLeague extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly settings: SettingChanges,
  ) {
    super();
  }
}

@CommandHandler(ConfigureLeague)
export class ConfigureLeagueHandler implements ICommandHandler<ConfigureLeague> {
  constructor(private readonly ledger: Ledger) {}

  execute({ context, settings }: ConfigureLeague): Promise<JsonResponse> {
    return this.ledger.submit(configuring('ConfigureLeague', context, settings));
  }
}
