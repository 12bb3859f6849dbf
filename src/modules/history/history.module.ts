import { Module } from '@nestjs/common';
import { OutdatedProjections } from '../../event-store/rebuild/outdated-projections.js';
import { RebuildProjectionsHandler } from '../../event-store/rebuild/rebuild-projections.js';
import { GamesModule } from '../games/index.js';
import { Archives } from './archives.js';
import { AuditController } from './audit/audit.controller.js';
import { BackupsController } from './backups/backups.controller.js';
import { Backups } from './backups/backups.js';
import { Restores } from './backups/restores.js';
import { HistoryController } from './history.controller.js';
import { MovePhrases } from './move-phrases.js';
import { SignaturesController } from './proofs/signatures.controller.js';
import { ListEventsHandler } from './queries/list-events.js';
import { MakeReportHandler } from './queries/make-report.js';
import { ProveEventHandler } from './queries/prove-event.js';
import { ProveGameHandler } from './queries/prove-game.js';
import { RunAuditHandler } from './queries/run-audit.js';
import { RebuildsController } from './rebuilds.controller.js';
import { LiveStreams } from './streams/live-streams.js';

@Module({
  imports: [GamesModule],
  controllers: [
    HistoryController,
    SignaturesController,
    AuditController,
    RebuildsController,
    BackupsController,
  ],
  providers: [
    ListEventsHandler,
    MovePhrases,
    LiveStreams,
    Archives,
    ProveEventHandler,
    ProveGameHandler,
    RunAuditHandler,
    MakeReportHandler,
    RebuildProjectionsHandler,
    OutdatedProjections,
    Backups,
    Restores,
  ],
})
export class HistoryModule {}
