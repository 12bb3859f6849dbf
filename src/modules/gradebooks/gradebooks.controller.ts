import { Controller, HttpCode, Post, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { LIMITS } from '../../domain/limits.js';
import { REPORT_HEADER, reportHeader } from '../../formats/gradebook-report.js';
import { GRADEBOOK_FORMATS } from '../../formats/gradebook.js';
import { callerGone } from '../../http/caller-gone.js';
import { CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { sendDownload } from '../../http/downloads.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { withUpload } from '../../http/uploads.js';
import { FillGradebook, type FilledGradebook, GradebookDto } from './queries/fill-gradebook.js';

@ApiTags('Leaderboard')
@Controller('v1/leagues/:slug')
export class GradebooksController {
  constructor(
    private readonly queries: QueryBus,
    private readonly shares: Shares,
  ) {}

  @Post('gradebooks')
  @HttpCode(200)
  @Operation(
    'inspect',
    `A school's export with one column filled in. ${REPORT_HEADER} says who was left out`,
    {
      examples: {
        'text/csv': 'Student,SIS User ID,Contest\n"Smith, Lisa",00417,105\n',
        [GRADEBOOK_FORMATS['gradebook.xlsx'].contentType]: 'A workbook',
      },
      refusals: [
        'invalid-file',
        'limit-exceeded',
        'board-not-found',
        'tournament-not-found',
        'snapshot-not-found',
      ],
    },
  )
  @ApiConsumes('text/csv', 'application/octet-stream')
  @ApiBody({
    description: "The file's bytes.",
    schema: { type: 'string', example: 'Student,SIS User ID,Contest\n"Smith, Lisa",00417,\n' },
  })
  async fillGradebook(
    @CurrentLeague() league: OpenLeague,
    @Query() wanted: GradebookDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const fill = (bytes: Buffer): Promise<FilledGradebook> =>
      this.queries.execute(new FillGradebook({ league, wanted, bytes, signal: callerGone(reply) }));
    const { report, ...file } = await withUpload(reply, this.shares, LIMITS.importBytes, fill, 'boards');
    await this.shares.during(reply, 'transfers', () =>
      sendDownload(reply.header(REPORT_HEADER, reportHeader(report)), file),
    );
  }
}
