import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { StrayFieldsGuard } from '../http/stray-fields.guard.js';
import { LeaguesModule } from '../leagues/leagues.module.js';
import { Projections } from '../ledger/projection.js';
import { AccessController } from './access.controller.js';
import { AccessGuard } from './access.guard.js';
import { AdminKeys } from './admin-keys.js';
import { Callers } from './callers.js';
import { IssueKeyHandler, ListKeysHandler, RevokeKeyHandler } from './keys.js';
import { KEYS } from './keys.projection.js';

@Module({
  imports: [LeaguesModule],
  controllers: [AccessController],
  providers: [
    AdminKeys,
    Callers,
    IssueKeyHandler,
    RevokeKeyHandler,
    ListKeysHandler,
    // In this order: a caller who may not make a request learns nothing about its form.
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: StrayFieldsGuard },
  ],
})
export class AccessModule {
  constructor(projections: Projections) {
    projections.register(KEYS);
  }
}
