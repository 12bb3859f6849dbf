import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { inUse } from '../../../database/generations.js';
import { firstSeason, labelTaken, MOST_EARLIER } from '../../../domain/seasons/schedule.js';
import { leagueOf, REPEATS, SEASON_ENDS } from '../../../domain/state.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { checkRepeatsIn } from '../../../formats/zones.js';
import { Flag, OneOf, Slug } from '../../../http/fields.js';
import type { Season } from '../dto/season.dto.js';
import { inUtc, WrittenInstant } from '../dto/written-instant.js';

export class SeasonDto {
  @Slug({
    description: "Its snapshot's label too. A repeating season's gets the next number: `week-1`.",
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

  @Flag({ description: 'Calls off the coming season in the same step, and so moves it.', optional: true })
  replace?: boolean;
}

export class ScheduleSeason extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly season: SeasonDto,
  ) {
    super();
  }
}

/** Among the snapshots whose labels are this stem and a number. */
async function highestNumber({ sql, head }: Batch, stem: string): Promise<number | undefined> {
  const [last] = await sql.query<{ label: string }>(
    `SELECT label FROM snapshots WHERE ${inUse('snapshots')} AND label ~ $2 ORDER BY length(label) DESC, label DESC LIMIT 1`,
    [head.leagueId, `^${stem}-[1-9][0-9]*$`],
  );
  if (!last) return undefined;
  const number = Number(last.label.slice(stem.length + 1));
  if (number > MOST_EARLIER) throw labelTaken(last.label);
  return number;
}

@CommandHandler(ScheduleSeason)
export class ScheduleSeasonHandler implements ICommandHandler<ScheduleSeason> {
  constructor(private readonly ledger: Ledger) {}

  /** Under the lock, since a series reserves more labels than the rules can look up. */
  execute({
    context,
    season: { label, endsAt, then, repeat, replace },
  }: ScheduleSeason): Promise<JsonResponse> {
    const plan = { label, endsAt: inUtc(endsAt), then, repeat };
    const run = async (batch: Batch): Promise<Season> => {
      if (repeat) checkRepeatsIn(leagueOf(batch.cache.state).timeZone, endsAt, 'endsAt');
      const earlier = repeat && (await highestNumber(batch, label));
      const coming = leagueOf(batch.cache.state).season;
      if (replace && coming)
        await batch.run({ context, command: { type: 'CallOffSeason', label: coming.label } });
      await batch.run({ context, command: { type: 'ScheduleSeason', ...plan, earlier } });
      return { ...plan, label: firstSeason({ ...plan, earlier }).label, status: 'coming', winners: [] };
    };
    return this.ledger.runAlone({ context, lock: 'write', run });
  }
}
