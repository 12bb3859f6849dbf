import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Owns } from '../../event-store/ownership.js';
import { StrayFieldsGuard } from '../../http/stray-fields.guard.js';
import { AdminKeyRow, AdminKeys } from './admin-keys.js';
import { AuthController } from './auth.controller.js';
import { AuthGuard } from './auth.guard.js';
import { Callers } from './callers.js';
import { IssueKeyHandler } from './commands/issue-key.js';
import { RevokeKeyHandler } from './commands/revoke-key.js';
import { KEY_HASHES } from './key-hashes.js';
import { KEYS } from './keys.projection.js';
import { ListKeysHandler } from './queries/list-keys.js';

@Module({
  controllers: [AuthController],
  providers: [
    AdminKeys,
    Callers,
    IssueKeyHandler,
    RevokeKeyHandler,
    ListKeysHandler,
    // In this order: a caller who may not make a request learns nothing about its form.
    { provide: APP_GUARD, useClass: AuthGuard },
    { provide: APP_GUARD, useClass: StrayFieldsGuard },
  ],
})
@Owns({ projections: [KEYS], tables: [KEY_HASHES, { entity: AdminKeyRow, backup: "no league's" }] })
export class AuthModule {}
