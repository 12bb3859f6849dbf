import { Controller, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allowance } from '../http/allowance.js';
import { type OpenLeague, TheLeague } from '../http/caller.js';
import { sendReport } from '../http/downloads.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one } from '../http/schemas.js';
import { RebuildViews } from './rebuild-views.js';

@ApiTags('History')
@Controller()
export class ViewsController {
  private readonly rebuilds = new Allowance(4, 'rebuilds');

  constructor(private readonly commands: CommandBus) {}

  @Route('POST', `${LEAGUE_PATH}/rebuilds`, {
    summary: 'Make the views anew from the log, while writes go on',
    need: 'organise',
    status: 200,
    answer: { json: one('Rebuild') },
    reportsProgress: true,
  })
  rebuild(@TheLeague() { leagueId }: OpenLeague, @Res() reply: FastifyReply): Promise<void> {
    return this.rebuilds.during(leagueId, () =>
      sendReport(reply, (onProgress) => this.commands.execute(new RebuildViews(leagueId, onProgress))),
    );
  }
}
