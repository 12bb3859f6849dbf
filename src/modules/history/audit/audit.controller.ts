import { Body, Controller, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { callerGone } from '../http/caller-gone.js';
import { type OpenLeague, TheLeague } from '../http/caller.js';
import { sendDownload, sendReport } from '../http/downloads.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { Moments } from '../moments/moments.js';
import { PeriodDto } from '../moments/period.dto.js';
import { MakeReport } from './make-report.js';
import { AuditDto, RunAudit } from './run-audit.js';

@ApiTags('History')
@Controller()
export class AuditController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
    private readonly moments: Moments,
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

  @Route('GET', `${LEAGUE_PATH}/report`, {
    summary: 'An audit as one page to print: the verdict, the standings, corrections, voids and notices',
    need: 'inspect',
    answer: { examples: { 'text/html': '<!doctype html>…' } },
    refusals: ['snapshot-not-found'],
  })
  getReport(
    @TheLeague() league: OpenLeague,
    @Query() wanted: PeriodDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { slug, position } = league;
    return this.shares.during(reply, 'transfers', async () => {
      const query = new MakeReport(league, await this.moments.periodOf(league, wanted), callerGone(reply));
      const isWanted = reply.request.method !== 'HEAD';
      const chunks = isWanted
        ? [await this.shares.during(reply, 'audits', () => this.queries.execute(query))]
        : [];
      await sendDownload(reply, {
        contentType: 'text/html; charset=utf-8',
        fileName: `${slug}-${position}-report.html`,
        position,
        chunks,
      });
    });
  }
}
