import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { NewSeason, Season } from '../client/contract.js';
import { inUse } from '../database/generations.js';
import { Instant, OneOf, Slug } from '../http/fields.js';
import type { Batch } from '../ledger/batch.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope } from '../ledger/submission.js';
import { firstSeason, labelTaken } from '../rules/seasons/schedule.js';
import { REPEATS, SEASON_ENDS } from '../rules/state.js';

export class SeasonDto implements NewSeason {
  @Slug({
    description: "Its snapshot's label too. A repeating season's gets a number: `week-1`.",
    example: 'spring',
  })
  label!: string;

  @Instant({ description: 'No move made from then on counts in it.', example: '2099-06-30T16:00:00Z' })
  endsAt!: string;

  @OneOf(SEASON_ENDS, { description: 'What follows its snapshot.', example: 'reset' })
  then!: NewSeason['then'];

  @OneOf(REPEATS, { description: "At the same time in the league's zone. Not with `close`.", optional: true })
  repeat?: NewSeason['repeat'];
}

export class ScheduleSeason extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly season: NewSeason,
  ) {
    super();
  }
}

@CommandHandler(ScheduleSeason)
export class ScheduleSeasonHandler implements ICommandHandler<ScheduleSeason> {
  constructor(private readonly ledger: Ledger) {}

  /** Under the lock, since a series reserves more labels than the rules can look up. */
  execute({ envelope, season: { label, endsAt, then, repeat } }: ScheduleSeason): Promise<Answer> {
    const plan = { label, endsAt, then, repeat };
    const run = async (batch: Batch): Promise<Season> => {
      const [taken] = repeat
        ? await batch.sql.query<{ label: string }>(
            `SELECT label FROM snapshots WHERE ${inUse('snapshots')} AND label ~ $2 LIMIT 1`,
            [batch.head.leagueId, `^${label}-[0-9]+$`],
          )
        : [];
      if (taken) throw labelTaken(taken.label);
      await batch.run({ envelope, command: { type: 'ScheduleSeason', ...plan } });
      return { ...plan, label: firstSeason(plan).label, status: 'coming', winners: [] };
    };
    return this.ledger.runAlone({ envelope, lock: 'write', run });
  }
}

export class CallOffSeason extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly label: string,
  ) {
    super();
  }
}

@CommandHandler(CallOffSeason)
export class CallOffSeasonHandler implements ICommandHandler<CallOffSeason> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, label }: CallOffSeason): Promise<Answer> {
    return this.ledger.submit({ envelope, command: { type: 'CallOffSeason', label } });
  }
}
