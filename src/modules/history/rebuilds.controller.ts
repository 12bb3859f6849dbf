import { Controller, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type OpenLeague, TheLeague } from '../http/caller.js';
import { sendReport } from '../http/downloads.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { RebuildViews } from './rebuild-views.js';

@ApiTags('History')
@Controller()
export class ViewsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly shares: Shares,
  ) {}

  @Route('POST', `${LEAGUE_PATH}/rebuilds`, {
    summary: 'Make the views anew from the log, while writes go on',
    need: 'organise',
    status: 200,
    answer: { json: one('Rebuild') },
    reportsProgress: true,
  })
  rebuild(@TheLeague() { leagueId }: OpenLeague, @Res() reply: FastifyReply): Promise<void> {
    return sendReport(reply, (onProgress) =>
      this.shares.during(reply, 'rebuilds', () =>
        this.commands.execute(new RebuildViews(leagueId, onProgress)),
      ),
    );
  }
}
