import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { RunAuditHandler } from './run-audit.js';

@Module({ controllers: [AuditController], providers: [RunAuditHandler] })
export class AuditModule {}
