import { Module } from '@nestjs/common';
import { Projections } from '../ledger/projection.js';
import { Ladders } from './ladders.js';
import { RatingsController } from './ratings.controller.js';
import { RATING_ENTRIES } from './ratings.projection.js';
import { GetRatingsHandler, ListBoardsHandler } from './ratings.queries.js';

@Module({
  controllers: [RatingsController],
  providers: [Ladders, ListBoardsHandler, GetRatingsHandler],
  exports: [Ladders],
})
export class RatingsModule {
  constructor(projections: Projections) {
    projections.register(RATING_ENTRIES);
  }
}
