import { Module } from '@nestjs/common';
import { HistoryModule } from '../history/history.module.js';
import { LeaguesModule } from '../leagues/leagues.module.js';
import { BackupsController } from './backups.controller.js';
import { Backups } from './backups.js';
import { Restores } from './restores.js';

@Module({
  imports: [LeaguesModule, HistoryModule],
  controllers: [BackupsController],
  providers: [Backups, Restores],
})
export class BackupsModule {}
