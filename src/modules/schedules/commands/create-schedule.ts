import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { leagueOf, type Repeat, REPEATS } from '../../../domain/state.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { checkRepeatsIn } from '../../../formats/zones.js';
import { OneOf, Slug } from '../../../http/fields.js';
import { inUtc, WrittenInstant } from '../../seasons/index.js';
import type { Schedule } from '../dto/schedule.dto.js';

export class ScheduleDto {
  @Slug({
    description: "Up to 53 characters. Each snapshot's label adds a date: `week-2027-01-08`.",
    example: 'week',
  })
  label!: string;

  @WrittenInstant({
    description: "The time of its first snapshot. Its offset is `Z` or the league's.",
    example: '2099-06-30T16:00:00Z',
  })
  firstAt!: string;

  @OneOf(REPEATS, { description: "At the same time in the league's zone.", example: 'weekly' })
  repeat!: Repeat;
}

export class CreateSchedule extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly schedule: ScheduleDto,
  ) {
    super();
  }
}

@CommandHandler(CreateSchedule)
export class CreateScheduleHandler implements ICommandHandler<CreateSchedule> {
  constructor(private readonly ledger: Ledger) {}

  /** Under the lock, so that the offset is held to the zone that the league has then. */
  execute({ context, schedule: { label, firstAt, repeat } }: CreateSchedule): Promise<JsonResponse> {
    const plan = { label, firstAt: inUtc(firstAt), repeat };
    const run = async (batch: Batch): Promise<Schedule> => {
      checkRepeatsIn(leagueOf(batch.cache.state).timeZone, firstAt, 'firstAt');
      await batch.run({ context, command: { type: 'CreateSchedule', ...plan } });
      return { ...plan, nextAt: plan.firstAt };
    };
    return this.ledger.runAlone({ context, lock: 'write', run });
  }
}
