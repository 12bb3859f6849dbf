import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { EventStoreModule, type EventStoreParts } from './event-store/event-store.module.js';
import { BUILT_IN_GAMES } from './formats/dictionaries.js';
import type { HttpSettings } from './http/http-settings.js';
import { HttpModule } from './http/http.module.js';
import { LeaguesModule } from './modules/leagues/index.js';
import { AuthModule } from './modules/auth/index.js';
import { PlayersModule } from './modules/players/index.js';
import { InvitationsModule } from './modules/invitations/index.js';
import { AwardsModule } from './modules/awards/index.js';
import { GamesModule } from './modules/games/index.js';
import { LeaderboardModule } from './modules/leaderboard/index.js';
import { ScoresModule } from './modules/scores/index.js';
import { SeasonsModule } from './modules/seasons/index.js';
import { TournamentsModule } from './modules/tournaments/index.js';
import { BansModule } from './modules/bans/index.js';
import { HistoryModule } from './modules/history/index.js';
import { SchedulesModule } from './modules/schedules/index.js';
import { VoidsModule } from './modules/voids/index.js';
import { TablesModule } from './modules/tables/index.js';
import { WebhooksModule } from './modules/webhooks/index.js';
import { GradebooksModule } from './modules/gradebooks/index.js';
// A module may import only those above it here.

export const MODULES: Type[] = [
  LeaguesModule,
  AuthModule,
  PlayersModule,
  InvitationsModule,
  AwardsModule,
  GamesModule,
  LeaderboardModule,
  ScoresModule,
  SeasonsModule,
  TournamentsModule,
  BansModule,
  HistoryModule,
  SchedulesModule,
  VoidsModule,
  TablesModule,
  WebhooksModule,
  GradebooksModule,
];

@Module({})
export class AppModule {
  static with(
    { games = BUILT_IN_GAMES, ...parts }: Omit<EventStoreParts, 'games'> & Partial<EventStoreParts>,
    http: HttpSettings,
    modules = MODULES,
  ): DynamicModule {
    return {
      module: AppModule,
      imports: [
        CqrsModule.forRoot(),
        EventStoreModule.on({ ...parts, games }, modules),
        HttpModule.with(http),
        ...modules,
      ],
    };
  }
}
