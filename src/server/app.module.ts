import { type DynamicModule, Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { AccessModule } from '../access/access.module.js';
import { AdminKeyRow } from '../access/admin-keys.js';
import { KeyRow } from '../access/keys.projection.js';
import { AuditModule } from '../audit/audit.module.js';
import { GamesModule } from '../games/games.module.js';
import { GameRow } from '../games/games.projection.js';
import type { HttpSettings } from '../http/http-settings.js';
import { HttpModule } from '../http/http.module.js';
import { LeaderboardModule } from '../leaderboard/leaderboard.module.js';
import { RankCountRow } from '../leaderboard/ranks.js';
import { SnapshotRow } from '../leaderboard/snapshots.projection.js';
import { StandingRow } from '../leaderboard/standings.projection.js';
import { LeaguesModule } from '../leagues/leagues.module.js';
import { SettingsRow } from '../leagues/settings.projection.js';
import { LEDGER_ENTITIES } from '../ledger/entities.js';
import { LedgerModule, type LedgerParts } from '../ledger/ledger.module.js';
import { PlayersModule } from '../players/players.module.js';
import { PlayerRow } from '../players/players.projection.js';

const VIEWS = [SettingsRow, KeyRow, PlayerRow, GameRow, StandingRow, RankCountRow, SnapshotRow];
export const ENTITIES = [...LEDGER_ENTITIES, AdminKeyRow, ...VIEWS];

@Module({})
export class AppModule {
  static with(parts: LedgerParts, http: HttpSettings): DynamicModule {
    const features = [
      LeaguesModule,
      PlayersModule,
      GamesModule,
      LeaderboardModule,
      AuditModule,
      AccessModule,
    ];
    return {
      module: AppModule,
      imports: [CqrsModule.forRoot(), LedgerModule.on(parts), HttpModule.with(http), ...features],
    };
  }
}
