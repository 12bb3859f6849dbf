import { Controller, Post, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { RebuildProjections } from '../../event-store/rebuild/rebuild-projections.js';
import { CurrentLeague, type OpenLeague } from '../../http/caller.js';
import { sendReport } from '../../http/downloads.js';
import { Operation } from '../../http/route.js';
import { Shares } from '../../http/shares.js';
import { Rebuild } from './dto/audit.dto.js';

@ApiTags('History')
@Controller('v1/leagues/:slug')
export class RebuildsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly shares: Shares,
  ) {}

  @Post('rebuilds')
  @Operation('organise', 'Make the views anew from the log, while writes go on', {
    answer: Rebuild,
    refusals: ['history-changed'],
    reportsProgress: true,
  })
  rebuild(@CurrentLeague() { leagueId }: OpenLeague, @Res() reply: FastifyReply): Promise<void> {
    return sendReport(reply, (onProgress) =>
      this.shares.during(reply, 'rebuilds', () =>
        this.commands.execute(new RebuildProjections(leagueId, onProgress)),
      ),
    );
  }
}
