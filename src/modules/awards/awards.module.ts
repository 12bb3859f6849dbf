import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { AwardsController } from './awards.controller.js';
import { GiveAwardHandler, TopUpHandler } from './awards.js';

@Module({
  imports: [PlayersModule],
  controllers: [AwardsController],
  providers: [GiveAwardHandler, TopUpHandler],
})
export class AwardsModule {}
