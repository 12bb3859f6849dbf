import { Body, Controller, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type OpenLeague, TheLeague } from '../http/caller.js';
import { sendReport } from '../http/downloads.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { AuditDto, RunAudit } from './run-audit.js';

@ApiTags('History')
@Controller()
export class AuditController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Route('POST', `${LEAGUE_PATH}/audits`, {
    summary: 'Replay the log, and check every event, the receipts and the views',
    need: 'inspect',
    status: 200,
    answer: { json: one('Audit') },
    reportsProgress: true,
  })
  audit(
    @TheLeague() league: OpenLeague,
    @Body() { receipts = [] }: AuditDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendReport(reply, (onProgress) =>
      this.shares.during(reply, 'audits', () =>
        this.queries.execute(new RunAudit(league, receipts, onProgress)),
      ),
    );
  }
}
