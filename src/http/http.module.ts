import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_PIPE } from '@nestjs/core';
import { HttpSettings } from './http-settings.js';
import { GameCounter, Metrics } from './metrics.js';
import { OperationsController } from './operations.controller.js';
import { ProblemFilter } from './problem.js';
import { RateLimits } from './rate-limits.js';
import { Shares } from './shares.js';
import { DtoPipe } from './validation.js';

@Module({})
export class HttpModule {
  static with(settings: HttpSettings): DynamicModule {
    const shared = [{ provide: HttpSettings, useValue: settings }, Metrics, RateLimits, Shares];
    return {
      module: HttpModule,
      global: true,
      controllers: [OperationsController],
      providers: [
        ...shared,
        GameCounter,
        { provide: APP_FILTER, useClass: ProblemFilter },
        { provide: APP_PIPE, useValue: new DtoPipe() },
      ],
      exports: shared,
    };
  }
}
