import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { MakeReportHandler } from './make-report.js';
import { RunAuditHandler } from './run-audit.js';

@Module({ controllers: [AuditController], providers: [RunAuditHandler, MakeReportHandler] })
export class AuditModule {}
