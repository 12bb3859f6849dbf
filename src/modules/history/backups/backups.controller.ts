import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CurrentLeague, type OpenLeague } from '../../../http/caller.js';
import { NDJSON, sendDownload } from '../../../http/downloads.js';
import { Operation } from '../../../http/route.js';
import { Shares } from '../../../http/shares.js';
import { Backups } from './backups.js';

@ApiTags('History')
@Controller('v1/leagues/:slug')
export class BackupsController {
  constructor(
    private readonly backups: Backups,
    private readonly shares: Shares,
  ) {}

  @Get('backup')
  @Operation(
    'admin',
    'The whole league as one file, with the seeds of open games, for `playledger restore`',
    { examples: { [NDJSON]: '{"record":"header",…}\n{"record":"seed",…}\n{"record":"end"}\n' } },
  )
  downloadBackup(@CurrentLeague() { leagueId }: OpenLeague, @Res() reply: FastifyReply): Promise<void> {
    return this.shares.during(reply, 'transfers', async () => {
      const { league, chunks } = await this.backups.of(leagueId);
      const { slug, position } = league;
      const fileName = `${slug}-${position}.backup`;
      await sendDownload(reply, { contentType: NDJSON, fileName, position, chunks });
    });
  }
}
