import { Global, Module } from '@nestjs/common';
import { Moments } from './moments.js';

@Global()
@Module({ providers: [Moments], exports: [Moments] })
export class MomentsModule {}
