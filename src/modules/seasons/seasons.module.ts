import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { LeaderboardModule } from '../leaderboard/index.js';
import { CallOffSeasonHandler } from './commands/call-off-season.js';
import { ScheduleSeasonHandler } from './commands/schedule-season.js';
import { SeasonEnds } from './end-season.js';
import { ListSeasonsHandler } from './queries/list-seasons.js';
import { SeasonsController } from './seasons.controller.js';

@Module({
  imports: [LeaderboardModule],
  controllers: [SeasonsController],
  providers: [ScheduleSeasonHandler, CallOffSeasonHandler, ListSeasonsHandler, SeasonEnds],
})
@Owns({ dueWork: [SeasonEnds] })
export class SeasonsModule {}
