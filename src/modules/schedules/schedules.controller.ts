import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { JsonResponse } from '../../event-store/submission.js';
import {
  type CallerContext,
  CurrentContext,
  CurrentLeague,
  type OpenLeague,
  SlugParam,
} from '../../http/caller.js';
import { Operation } from '../../http/route.js';
import { CreateSchedule, ScheduleDto } from './commands/create-schedule.js';
import { EndSchedule } from './commands/end-schedule.js';
import { Schedule, Schedules } from './dto/schedule.dto.js';
import { ListSchedules } from './queries/list-schedules.js';

@ApiTags('Schedules')
@Controller('v1/leagues/:slug/schedules')
export class SchedulesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Operation('organise', 'Have a snapshot taken each day, week or month', {
    writes: Schedule,
    refusals: ['schedule-exists', 'limit-exceeded'],
  })
  createSchedule(
    @CurrentContext() context: CallerContext,
    @Body() schedule: ScheduleDto,
  ): Promise<JsonResponse> {
    return this.commands.execute(new CreateSchedule(context, schedule));
  }

  @Get()
  @Operation('read', 'The schedules, the next to come first', { answer: Schedules, sameForAll: true })
  listSchedules(@CurrentLeague() league: OpenLeague): Promise<Schedules> {
    return this.queries.execute(new ListSchedules({ league }));
  }

  @Delete(':label')
  @Operation('organise', 'End a schedule, and keep its snapshots', {
    writes: true,
    refusals: ['schedule-not-found'],
  })
  endSchedule(
    @CurrentContext() context: CallerContext,
    @SlugParam('schedule') label: string,
  ): Promise<JsonResponse> {
    return this.commands.execute(new EndSchedule(context, { label }));
  }
}
