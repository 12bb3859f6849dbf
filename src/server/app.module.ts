import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { AccessModule } from '../access/access.module.js';
import { AdminKeyRow } from '../access/admin-keys.js';
import { KeyRow } from '../access/keys.projection.js';
import { AuditModule } from '../audit/audit.module.js';
import { AwardRefRow } from '../awards/award-refs.js';
import { AwardsModule } from '../awards/awards.module.js';
import { BackupsModule } from '../backups/backups.module.js';
import { GamesModule } from '../games/games.module.js';
import { GameRow } from '../games/games.projection.js';
import { HistoryModule } from '../history/history.module.js';
import type { HttpSettings } from '../http/http-settings.js';
import { HttpModule } from '../http/http.module.js';
import { CodeRow } from '../invitations/codes.js';
import { InvitationsModule } from '../invitations/invitations.module.js';
import { InvitationRow } from '../invitations/invitations.projection.js';
import { LeaderboardModule } from '../leaderboard/leaderboard.module.js';
import { StandingRow } from '../leaderboard/standings.projection.js';
import { LeaguesModule } from '../leagues/leagues.module.js';
import { SettingsRow } from '../leagues/settings.projection.js';
import { LEDGER_ENTITIES } from '../ledger/entities.js';
import { LedgerModule, type LedgerParts } from '../ledger/ledger.module.js';
import { MomentsModule } from '../moments/moments.module.js';
import { SnapshotRow } from '../moments/snapshots.projection.js';
import { ExternalIdRow } from '../players/external-ids.js';
import { NameRow } from '../players/names.projection.js';
import { PlayersModule } from '../players/players.module.js';
import { PlayerRow } from '../players/players.projection.js';
import { RankCountRow } from '../ranks/ranks.js';
import { RatingsModule } from '../ratings/ratings.module.js';
import { RatingRow } from '../ratings/ratings.projection.js';
import { SeasonsModule } from '../seasons/seasons.module.js';
import { SignaturesModule } from '../signatures/signatures.module.js';
import { TournamentsModule } from '../tournaments/tournaments.module.js';
import { PairingRow, TournamentRow } from '../tournaments/tournaments.projection.js';
import { ViewsModule } from '../views/views.module.js';

const VIEWS = [
  SettingsRow,
  KeyRow,
  PlayerRow,
  GameRow,
  StandingRow,
  RankCountRow,
  SnapshotRow,
  NameRow,
  InvitationRow,
  RatingRow,
  TournamentRow,
  PairingRow,
];
export const ENTITIES = [...LEDGER_ENTITIES, AdminKeyRow, ExternalIdRow, CodeRow, AwardRefRow, ...VIEWS];

@Module({})
export class AppModule {
  static with(parts: LedgerParts, http: HttpSettings, extras: Type[] = []): DynamicModule {
    const features = [
      MomentsModule,
      LeaguesModule,
      PlayersModule,
      GamesModule,
      LeaderboardModule,
      HistoryModule,
      SignaturesModule,
      AuditModule,
      ViewsModule,
      BackupsModule,
      InvitationsModule,
      RatingsModule,
      SeasonsModule,
      AwardsModule,
      TournamentsModule,
      AccessModule,
    ];
    return {
      module: AppModule,
      imports: [CqrsModule.forRoot(), LedgerModule.on(parts), HttpModule.with(http), ...features, ...extras],
    };
  }
}
