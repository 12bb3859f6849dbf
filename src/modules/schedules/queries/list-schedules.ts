import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { Schedules } from '../dto/schedule.dto.js';

export class ListSchedules extends queryOf<Schedules, { league: OpenLeague }>() {}

@QueryHandler(ListSchedules)
export class ListSchedulesHandler implements IQueryHandler<ListSchedules> {
  execute({ league }: ListSchedules): Promise<Schedules> {
    const { schedules = [] } = league.settings;
    return Promise.resolve({
      items: schedules.map(({ label, firstAt, repeat, nextAt }) => ({ label, firstAt, repeat, nextAt })),
    });
  }
}
