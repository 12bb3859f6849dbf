import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { CreateScheduleHandler } from './commands/create-schedule.js';
import { EndScheduleHandler } from './commands/end-schedule.js';
import { ListSchedulesHandler } from './queries/list-schedules.js';
import { ScheduledSnapshots } from './scheduled-snapshots.js';
import { SchedulesController } from './schedules.controller.js';

@Module({
  controllers: [SchedulesController],
  providers: [CreateScheduleHandler, EndScheduleHandler, ListSchedulesHandler, ScheduledSnapshots],
})
@Owns({ dueWork: [ScheduledSnapshots] })
export class SchedulesModule {}
