import { Module } from '@nestjs/common';
import { Owns } from '../../event-store/ownership.js';
import { PlayersModule } from '../players/index.js';
import { AWARD_REFS } from './award-refs.js';
import { AwardsController } from './awards.controller.js';
import { GiveAwardHandler } from './commands/give-award.js';
import { TopUpHandler } from './commands/top-up.js';
import { GetNextTopUpHandler } from './queries/get-next-top-up.js';

@Module({
  imports: [PlayersModule],
  controllers: [AwardsController],
  providers: [GiveAwardHandler, TopUpHandler, GetNextTopUpHandler],
})
@Owns({ tables: [AWARD_REFS] })
export class AwardsModule {}
