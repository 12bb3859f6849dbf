import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Refusal } from '../../../domain/refusal.js';
import { Deletions } from '../../../event-store/deletions.js';
import type { DeletedLeague } from '../dto/league.dto.js';
import { readLeague } from '../leagues.js';

export class DeleteLeague extends Command<DeletedLeague> {
  constructor(readonly slug: string) {
    super();
  }
}

@CommandHandler(DeleteLeague)
export class DeleteLeagueHandler implements ICommandHandler<DeleteLeague> {
  constructor(private readonly deletions: Deletions) {}

  async execute({ slug }: DeleteLeague): Promise<DeletedLeague> {
    await this.deletions.delete(slug, async (sql, { leagueId }) => {
      if ((await readLeague(sql, leagueId)).settings.closed) return;
      throw new Refusal('league-open', `The league ${slug} is open. Close it first, and then delete it.`);
    });
    return { slug };
  }
}
