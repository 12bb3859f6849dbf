import { Module } from '@nestjs/common';
import { BansController } from './bans.controller.js';
import { BanPlayerHandler } from './commands/ban-player.js';
import { LiftBanHandler } from './commands/lift-ban.js';

@Module({ controllers: [BansController], providers: [BanPlayerHandler, LiftBanHandler] })
export class BansModule {}
