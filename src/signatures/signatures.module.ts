import { Module } from '@nestjs/common';
import { ProveEventHandler, ProveGameHandler } from './prove.js';
import { SignaturesController } from './signatures.controller.js';

@Module({ controllers: [SignaturesController], providers: [ProveEventHandler, ProveGameHandler] })
export class SignaturesModule {}
