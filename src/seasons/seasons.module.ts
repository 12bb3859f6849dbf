import { Module } from '@nestjs/common';
import { ofItsHead } from '../database/generations.js';
import { LeaderboardModule } from '../leaderboard/leaderboard.module.js';
import { DueWork } from '../ledger/batch.js';
import { Scheduler } from '../ledger/scheduler.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { endSeason } from './end-season.js';
import { ListSeasonsHandler } from './list-seasons.js';
import { CallOffSeasonHandler, ScheduleSeasonHandler } from './seasons.commands.js';
import { SeasonsController } from './seasons.controller.js';

const SEASON_ENDS = `SELECT heads.league_id, slug, season_ends AS due, NULL::uuid AS game_id FROM settings JOIN heads ON ${ofItsHead('settings')} AND NOT retired`;

@Module({
  imports: [LeaderboardModule, RatingsModule],
  controllers: [SeasonsController],
  providers: [ScheduleSeasonHandler, CallOffSeasonHandler, ListSeasonsHandler],
})
export class SeasonsModule {
  constructor(scheduler: Scheduler, dueWork: DueWork) {
    scheduler.register(SEASON_ENDS);
    dueWork.runners.set('EndSeason', endSeason);
  }
}
