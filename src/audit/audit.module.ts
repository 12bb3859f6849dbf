import { Module } from '@nestjs/common';
import { LeaguesModule } from '../leagues/leagues.module.js';
import { Archives } from './archives.js';
import { AuditController } from './audit.controller.js';
import { BackupsController } from './backups.controller.js';
import { Backups } from './backups.js';
import { ListEventsHandler } from './list-events.js';
import { LiveStreams } from './live-streams.js';
import { OlderViews } from './older-views.js';
import { RebuildViewsHandler } from './rebuild-views.js';
import { Restores } from './restores.js';
import { RunAuditHandler } from './run-audit.js';

@Module({
  imports: [LeaguesModule],
  controllers: [AuditController, BackupsController],
  providers: [
    ListEventsHandler,
    LiveStreams,
    Archives,
    RunAuditHandler,
    RebuildViewsHandler,
    OlderViews,
    Backups,
    Restores,
  ],
})
export class AuditModule {}
