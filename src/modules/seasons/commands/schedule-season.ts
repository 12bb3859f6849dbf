import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { inUse } from '../../../database/generations.js';
import { firstSeason, labelTaken } from '../../../domain/seasons/schedule.js';
import { leagueOf, REPEATS, SEASON_ENDS } from '../../../domain/state.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { checkRepeatsIn } from '../../../formats/zones.js';
import { OneOf, Slug } from '../../../http/fields.js';
import type { Season } from '../dto/season.dto.js';
import { inUtc, WrittenInstant } from '../dto/written-instant.js';

export class SeasonDto {
  @Slug({
    description: "Its snapshot's label too. A repeating season's gets a number: `week-1`.",
    example: 'spring',
  })
  label!: string;

  @WrittenInstant({
    description: "No move made from then on counts in it. If it repeats, its offset is `Z` or the league's.",
    example: '2099-06-30T16:00:00Z',
  })
  endsAt!: string;

  @OneOf(SEASON_ENDS, { description: 'What follows its snapshot.', example: 'reset' })
  then!: Season['then'];

  @OneOf(REPEATS, { description: "At the same time in the league's zone. Not with `close`.", optional: true })
  repeat?: Season['repeat'];
}

export class ScheduleSeason extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly season: SeasonDto,
  ) {
    super();
  }
}

@CommandHandler(ScheduleSeason)
export class ScheduleSeasonHandler implements ICommandHandler<ScheduleSeason> {
  constructor(private readonly ledger: Ledger) {}

  /** Under the lock, since a series reserves more labels than the rules can look up. */
  execute({ context, season: { label, endsAt, then, repeat } }: ScheduleSeason): Promise<JsonResponse> {
    const plan = { label, endsAt: inUtc(endsAt), then, repeat };
    const run = async (batch: Batch): Promise<Season> => {
      if (repeat) checkRepeatsIn(leagueOf(batch.cache.state).timeZone, endsAt, 'endsAt');
      const [taken] = repeat
        ? await batch.sql.query<{ label: string }>(
            `SELECT label FROM snapshots WHERE ${inUse('snapshots')} AND label ~ $2 LIMIT 1`,
            [batch.head.leagueId, `^${label}-[0-9]+$`],
          )
        : [];
      if (taken) throw labelTaken(taken.label);
      await batch.run({ context, command: { type: 'ScheduleSeason', ...plan } });
      return { ...plan, label: firstSeason(plan).label, status: 'coming', winners: [] };
    };
    return this.ledger.runAlone({ context, lock: 'write', run });
  }
}
