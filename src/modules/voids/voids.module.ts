import { Module } from '@nestjs/common';
import { LeaderboardModule } from '../leaderboard/index.js';
import { ChosenGames } from './chosen-games.js';
import { VoidGamesHandler } from './commands/void-games.js';
import { PreviewVoidsHandler } from './queries/preview-voids.js';
import { VoidsController } from './voids.controller.js';

@Module({
  imports: [LeaderboardModule],
  controllers: [VoidsController],
  providers: [ChosenGames, VoidGamesHandler, PreviewVoidsHandler],
})
export class VoidsModule {}
