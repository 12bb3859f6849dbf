import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { callerGone } from '../../../http/caller-gone.js';
import { CurrentLeague, type OpenLeague } from '../../../http/caller.js';
import { sendDownload, sendReport } from '../../../http/downloads.js';
import { Operation } from '../../../http/route.js';
import { Shares } from '../../../http/shares.js';
import { PeriodDto, PositionResolver } from '../../leagues/index.js';
import { Audit } from '../dto/audit.dto.js';
import { MakeReport } from '../queries/make-report.js';
import { AuditDto, RunAudit } from '../queries/run-audit.js';

@ApiTags('History')
@Controller('v1/leagues/:slug')
export class AuditController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
    private readonly positions: PositionResolver,
  ) {}

  @Post('audits')
  @Operation('inspect', 'Replay the log, and check every event, the receipts and the views', {
    answer: Audit,
    reportsProgress: true,
  })
  audit(
    @CurrentLeague() league: OpenLeague,
    @Body() { receipts = [] }: AuditDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendReport(reply, (onProgress) =>
      this.shares.during(reply, 'audits', () =>
        this.queries.execute(new RunAudit(league, receipts, onProgress)),
      ),
    );
  }

  @Get('report')
  @Operation(
    'inspect',
    'An audit as one page to print: the verdict, the standings, corrections, voids and notices',
    { examples: { 'text/html': '<!doctype html>…' }, refusals: ['snapshot-not-found'] },
  )
  getReport(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: PeriodDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { slug, position } = league;
    return this.shares.during(reply, 'transfers', async () => {
      const query = new MakeReport({
        league,
        period: await this.positions.periodOf(league, wanted),
        signal: callerGone(reply),
      });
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
