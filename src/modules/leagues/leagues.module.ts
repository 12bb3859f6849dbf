import { Global, Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { ConfigureLeagueHandler } from './commands/configure-league.js';
import { CreateLeagueHandler } from './commands/create-league.js';
import { DeleteLeagueHandler } from './commands/delete-league.js';
import { LeaguesController } from './leagues.controller.js';
import { Leagues } from './leagues.js';
import { PositionResolver } from './position-resolver.js';
import { GetLeagueHandler } from './queries/get-league.js';
import { ListLeaguesHandler } from './queries/list-leagues.js';
import { RANK_COUNTS } from './ranks.js';
import { SETTINGS_ROWS } from './settings.projection.js';
import { SNAPSHOTS } from './snapshots.projection.js';

@Global()
@Module({
  controllers: [LeaguesController],
  providers: [
    Leagues,
    PositionResolver,
    CreateLeagueHandler,
    ConfigureLeagueHandler,
    DeleteLeagueHandler,
    GetLeagueHandler,
    ListLeaguesHandler,
  ],
  exports: [Leagues, PositionResolver],
})
@Owns({ projections: [SETTINGS_ROWS, RANK_COUNTS, SNAPSHOTS] })
export class LeaguesModule {}
