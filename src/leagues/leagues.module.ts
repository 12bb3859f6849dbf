import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { ConfigureLeagueHandler, CreateLeagueHandler } from './leagues.commands.js';
import { LeaguesController } from './leagues.controller.js';
import { Leagues } from './leagues.js';
import { GetLeagueHandler, ListLeaguesHandler } from './leagues.queries.js';
import { SETTINGS_VIEW } from './settings.projection.js';

@Module({
  controllers: [LeaguesController],
  providers: [Leagues, CreateLeagueHandler, ConfigureLeagueHandler, GetLeagueHandler, ListLeaguesHandler],
  exports: [Leagues],
})
export class LeaguesModule {
  constructor(projections: Projections) {
    projections.register(SETTINGS_VIEW);
  }
}
