import { Module } from '@nestjs/common';
import { LeaderboardModule } from '../leaderboard/index.js';
import { GradebooksController } from './gradebooks.controller.js';
import { FillGradebookHandler } from './queries/fill-gradebook.js';

@Module({
  imports: [LeaderboardModule],
  controllers: [GradebooksController],
  providers: [FillGradebookHandler],
})
export class GradebooksModule {}
