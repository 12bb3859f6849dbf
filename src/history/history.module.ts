import { Module } from '@nestjs/common';
import { Archives } from './archives.js';
import { HistoryController } from './history.controller.js';
import { ListEventsHandler } from './list-events.js';
import { LiveStreams } from './live-streams.js';

@Module({
  controllers: [HistoryController],
  providers: [ListEventsHandler, LiveStreams, Archives],
  exports: [Archives],
})
export class HistoryModule {}
